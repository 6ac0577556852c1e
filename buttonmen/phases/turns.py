"""The attack phase: listing the moves of the seat whose turn it is, and applying one."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import (
    Action,
    Answer,
    Attack,
    Pass,
    Regain,
    Reroll,
    Surrender,
    TagIn,
    TargetedAction,
)
from buttonmen.attacks.completion import completions, may_need_completion
from buttonmen.attacks.finder import AFTER_A_PASS, SKILL_ONLY, AttackFinder
from buttonmen.attacks.resolution import resolve_attack, resume_trip, working_seats
from buttonmen.attacks.validation import proposed_attack, validate_attack
from buttonmen.errors import IllegalMove
from buttonmen.events import Event, ExtraTurn, Passed, Punked, Surrendered
from buttonmen.formats import format_of
from buttonmen.icons import guard, ready_icon
from buttonmen.icons.base import with_use_spent
from buttonmen.phases import asking, outside_ring, round_end
from buttonmen.position import Pause, PausedTrip, Phase, Position
from buttonmen.randomness import Chance
from buttonmen.skills.trip import TripPaused
from buttonmen.specials import special_of
from buttonmen.working_seat import WorkingSeat


def begin(position: Position, first: int) -> Position:
    """Start the attack phase with `first` to move. Only that seat's dice stay dizzy."""
    for seat in range(len(position.seats)):
        position = _with_barred(position, seat, "")
        if seat != first:
            position = _clear_dizzy(position, seat)
    return replace(position, phase=Phase.ATTACK, to_act=(first,))


class _MoveResult(NamedTuple):
    position: Position
    other: int | None = None  # the seat that was attacked
    again: bool = False
    barred: str = ""  # a kind of attack that the extra turn does not allow
    is_cancelled: bool = False  # the turn is not over


class Turn:
    """One seat's turn: the moves that its format and its dice allow."""

    def __init__(self, position: Position, seat: int) -> None:
        self.position, self.seat = position, seat
        self.form = format_of(position.rules)
        self.rights = self.form.rights(position, seat)
        self.own = position.seats[seat]
        self.finders = {
            other: self._finder(other) for other in self.rights.attack + self.rights.punk
        }

    def _finder(self, other: int) -> AttackFinder:
        """Return the finder of attacks on `other`, limited to Skill attacks for a punk."""
        banned = SKILL_ONLY if other in self.rights.punk else {}
        if self.position.passes and len(self.position.seats) == 2:
            banned = AFTER_A_PASS
        icon = ready_icon(self.position, self.seat, other) if self.position.rules.icons else None
        foe, icon_attack = self.position.seats[other], icon.attack if icon else None
        return AttackFinder(self.own, foe, self.form.terms, banned, icon_attack)

    # Listing moves

    def moves(self) -> Iterator[Action]:
        """Yield every complete legal move, except `Surrender` and `Resign`."""
        compelled = False  # noted on the way, which spares a second search to rule out a pass
        for other, finder in self.finders.items():
            attacks = self.aimed(finder.attacks(), other)
            if may_need_completion(finder):
                attacks = (form for attack in attacks for form in completions(finder, attack))
            if first := next(attacks, None):
                compelled |= other == self.rights.foe and finder.compels(first)
                yield first
                yield from attacks
        for other in self.rights.tag:
            yield from self.tags(other)
        yield from self.other_moves(compelled)
        for question in asking.offers(self.position, self.seat):
            yield from question.answers()

    def attacks(self) -> Iterator[Attack]:
        """Yield each attack once, without Fire help or Turbo sizes."""
        for other, finder in self.finders.items():
            yield from self.aimed(finder.attacks(), other)

    def aimed(self, moves: Iterator[TargetedAction], other: int) -> Iterator[TargetedAction]:
        """Set each move's defender to `other`, unless there are only two seats."""
        if len(self.position.seats) == 2:
            return moves
        return (replace(move, defender=other) for move in moves)

    def tags(self, other: int) -> Iterator[TagIn]:
        """Yield each way to tag in for the seat `other`."""
        return outside_ring.TagFinder(self.own, self.position.seats[other]).moves(other)

    def other_moves(self, compelled: bool = False) -> Iterator[Action]:
        """Yield every move but attacks, tags and answers. There are never many."""
        for other in self.rights.attack:
            for manoeuvre in order.MANOEUVRES:
                theirs = self.position.seats[other].dice
                yield from self.aimed(manoeuvre.moves(self.own.dice, theirs), other)
        if self.rights.regain:
            yield from map(Regain, range(len(self.own.lost)))
        if self.rights.reroll:
            yield from map(Reroll, outside_ring.rerollable(self.own))
        if not compelled and not self.why_not_pass():
            yield Pass()

    def why_not_pass(self) -> str | None:
        """Return why the seat may not pass, or None if it may."""
        if self.rights.must_regain:
            return self.form.why_not_rest(self.position, self.seat)
        if self.rights.foe is not None and self.finders[self.rights.foe].must_attack():
            return "You have an attack, so you cannot pass."
        return None

    def defender(self, named: int | None) -> int:
        """Return the seat that an attack is on, or raise `IllegalMove` if that is not allowed."""
        other = self._other(named, list(self.finders))
        if other not in self.finders:
            raise IllegalMove(self.form.why_not_attack(self.position, self.seat, other))
        return other

    def tagged(self, named: int | None) -> int:
        """Return the seat that a tag is on, or raise `IllegalMove` if it may not be tagged."""
        other = self._other(named, list(self.rights.tag))
        if other not in self.rights.tag:
            raise IllegalMove(self.form.why_not_tag(self.position, self.seat, other))
        return other

    def _other(self, named: int | None, open_to: list[int]) -> int:
        """Return the seat that a move names or implies, or raise `IllegalMove`."""
        if named is None:
            if self.rights.foe is not None:
                return self.rights.foe
            if len(open_to) > 1:
                raise IllegalMove("Say whose die you mean.")
            # If nobody is open to it, the format will say why of any seat in the ring.
            return (open_to or self.position.ring)[0]
        if named == self.seat or not 0 <= named < len(self.position.seats):
            raise IllegalMove("Pick another player's die.")
        if self.position.seats[named].left:
            raise IllegalMove("That player has left the game.")
        return named

    # Applying a move

    def take(
        self, action: Action, chance: Chance, log: list[Event], may_pause: bool = False
    ) -> Position:
        """Apply the move, and return the position with the turn passed on or the round ended.

        With `may_pause`, a Trip stops short if its target's owner has a question. Otherwise the
        roll stands, as it does when the computer looks ahead.
        """
        form, seat = self.form, self.seat
        if isinstance(action, Answer):  # it does not use up the turn
            return asking.answer(self.position, seat, action, chance, log)
        if isinstance(action, Surrender):
            verdict = form.surrendered(self.position, seat)
            log.append(Surrendered(seat))
            return round_end.end(self.position, verdict, log)
        played = self._play(action, chance, log, may_pause)
        if played.position.pause or played.is_cancelled:
            return played.position
        return self._end(played, isinstance(action, Pass), chance, log)

    def finish_trip(self, trip: PausedTrip, chance: Chance, log: list[Event]) -> Position:
        """Finish a Trip that was paused, and the turn."""
        own, theirs = self._sides(trip.defender, chance, log)
        again = resume_trip(own, theirs, trip, self.form.terms)
        played = _MoveResult(self._after(own, theirs), trip.defender, again)
        return self._end(played, False, chance, log)

    def _end(self, played: _MoveResult, passed: bool, chance: Chance, log: list[Event]) -> Position:
        """Pass the turn on, or end the round."""
        form, seat = self.form, self.seat
        position, other, again, barred, _ = played
        if self.own.icon_answered:
            position = position.with_seat(seat, replace(position.seats[seat], icon_answered=False))
        if self.own.barred:
            position = _with_barred(position, seat, "")
        passes = position.passes + 1 if passed else 0
        position = replace(_clear_dizzy(position, seat), passes=passes)
        position = form.after_turn(position, seat, other, chance, log)
        if ending := form.verdict(position):
            return round_end.end(position, ending, log)
        # An attack can earn an extra turn and leave no dice to take it with.
        if again and position.seats[seat].dice:
            return _with_barred(position, seat, barred)
        return form.advance_turn(self.position, position, seat)

    def _play(
        self, action: Action, chance: Chance, log: list[Event], may_pause: bool
    ) -> _MoveResult:
        """Validate and carry out a move of any kind, without ending the turn."""
        if isinstance(action, Attack):
            return self._attack(action, chance, log, may_pause)
        if isinstance(action, Pass):
            if reason := self.why_not_pass():
                raise IllegalMove(reason)
            log.append(Passed(self.seat))
            return _MoveResult(self.position)
        if isinstance(action, Regain | Reroll | TagIn):
            side = WorkingSeat(self.seat, self.own, order.REROLL, chance, log)
            return _MoveResult(self._outside(action, side).with_seat(self.seat, side.to_seat()))
        return self._manoeuvre(action, chance, log)

    def _attack(
        self, attack: Attack, chance: Chance, log: list[Event], may_pause: bool
    ) -> _MoveResult:
        """Validate, resolve and log an attack."""
        other = self.defender(attack.defender)
        finder = self.finders[other]
        kind = validate_attack(finder, attack)
        if finder.foe.guarded:
            proposed, seats = proposed_attack(finder, attack), (self.seat, other)
            if cancelled := guard.cancel_if_guarded(self.position, seats, proposed, kind, log):
                return _MoveResult(cancelled, is_cancelled=True)
        if other in self.rights.punk:
            log.append(Punked(self.seat, other))
        own, theirs = self._sides(other, chance, log)
        try:
            again = resolve_attack(own, theirs, attack, kind, self.form.terms, may_pause)
        except TripPaused as stopped:
            pause = Pause(Phase.ATTACK, (self.seat,), trip=stopped.trip)
            return _MoveResult(replace(self._after(own, theirs), pause=pause))
        position = self._after(own, theirs)
        if kind is finder.icon_attack:
            position = with_use_spent(position, self.seat)
        if kind.name == special_of(self.own.button).again_after:
            if not again:
                log.append(ExtraTurn(self.seat, kind.name))
            return _MoveResult(position, other, again=True, barred=kind.name)
        return _MoveResult(position, other, again)

    def _manoeuvre(self, action: Action, chance: Chance, log: list[Event]) -> _MoveResult:
        """Carry out a skill's move that is not an attack, such as Teleport."""
        made = next((each for each in order.MANOEUVRES if isinstance(action, each.action)), None)
        if made is None:
            raise IllegalMove("The round has begun: attack, pass or surrender.")
        other = self.defender(getattr(action, "defender", None))
        if other in self.rights.punk:
            raise IllegalMove(SKILL_ONLY["Power"])
        own, theirs = self._sides(other, chance, log)
        made.make(own, theirs, action)
        return _MoveResult(self._after(own, theirs), other)

    def _outside(self, action: Regain | Reroll | TagIn, side: WorkingSeat) -> Position:
        """Tag in, regain or reroll, changing `side`. Return the position with its new ring."""
        position, seat = self.position, self.seat
        if isinstance(action, TagIn):
            other = self.tagged(action.seat)
            outside_ring.TagFinder(self.own, position.seats[other]).make(side, other, action)
            return position.with_in_ring(seat, instead_of=other)
        if isinstance(action, Regain) and self.rights.regain:
            outside_ring.regain(side, action.die)
        elif isinstance(action, Reroll) and self.rights.reroll:
            outside_ring.reroll(side, action.die)
        else:
            raise IllegalMove(self.form.why_not_rest(position, seat))
        return position

    def _sides(
        self, other: int, chance: Chance, log: list[Event]
    ) -> tuple[WorkingSeat, WorkingSeat]:
        """Return mutable copies of this seat and `other`."""
        return working_seats(
            (self.seat, self.own), (other, self.position.seats[other]), chance, log
        )

    def _after(self, own: WorkingSeat, theirs: WorkingSeat) -> Position:
        """Return the position with both working seats' changes written back."""
        seats = list(self.position.seats)
        seats[own.number], seats[theirs.number] = own.to_seat(), theirs.to_seat()
        return replace(self.position, seats=tuple(seats))


def attack_finder_for(position: Position, seat: int, defender: int | None = None) -> AttackFinder:
    """Return the `AttackFinder` for the seat's attacks on `defender`."""
    turn = Turn(position, seat)
    return turn.finders[turn.defender(defender)]


def _with_barred(position: Position, seat: int, kind_name: str) -> Position:
    """Return the position with the seat barred from this kind of attack, or from none."""
    if position.seats[seat].barred == kind_name:
        return position
    return position.with_seat(seat, replace(position.seats[seat], barred=kind_name))


def _clear_dizzy(position: Position, seat: int) -> Position:
    """Return the position with none of this seat's dice dizzy."""
    dice = position.seats[seat].dice
    for die in dice:  # a loop, since this runs on every turn
        if die.dizzy:
            return position.with_dice(seat, tuple(replace(each, dizzy=False) for each in dice))
    return position
