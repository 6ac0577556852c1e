"""Why the best move beats another: the reasons that can be given, each with its test.

A reason is a difference between the two moves that a player can check. It is given only if the
solver shows that it accounts for at least half of the gap between their chances.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from buttonmen.actions import Attack, Pass
from buttonmen.die_properties import die_score
from buttonmen.english import format_points
from buttonmen.narration.dice import die_name
from buttonmen.position import Seat
from buttonmen.puzzles import themes
from buttonmen.puzzles.solution import Choice
from buttonmen.puzzles.solver import TIE, Move, Solver, State, ends_round, lead, stake
from buttonmen.puzzles.themes import Theme
from buttonmen.puzzles.wording import die_in, how_often, move_phrase, percent, points
from buttonmen.score_margins import worth_may_change
from buttonmen.skills.null import NULL
from buttonmen.skills.value import VALUE

MIN_DIFFERENCE = 0.1 - TIE  # in how often something happens after the two moves
MIN_SHARE = 0.5  # of the gap between their chances


class Reason(NamedTuple):
    name: str
    theme: Theme
    clause: str  # the sentence, without its capital and full stop
    protects: int | None = None  # the place of the die that it keeps safe


class _NextAttack(NamedTuple):
    odds: float  # that the mover has an attack on their next turn
    wins: float  # that they have one, and win the round


def _takes(move: Move, place: int | None) -> bool:
    """Return True if the move captures the die at this place or, for None, any die."""
    return isinstance(move.action, Attack) and (place is None or place in move.action.targets)


@dataclass(frozen=True)
class Comparison:
    """The best move, beside one other."""

    solver: Solver
    state: State
    best: Choice
    other: Choice

    def reasons(self) -> Iterator[Reason]:
        """Yield the reasons that hold, the most telling first."""
        yield from self._passes_and_wins()
        yield from self._leaves_poison()
        yield from self._uses_null()
        if ends_round(self.state, self.best.move) or ends_round(self.state, self.other.move):
            return
        own = self.state.own
        for place, die in enumerate(own):
            if own.count(die) == 1:
                yield from self._sheds_poison(place) if stake(die) < 0 else self._protects(place)
        if len(own) > 1:
            yield from self._leaves_no_reply()
        yield from self._sets_up_attack()

    @property
    def _doing(self) -> str:
        return move_phrase(self.state, self.best)

    @property
    def _instead(self) -> str:
        return move_phrase(self.state, self.other, beside=self.best)

    def _accounts_for(self, share: float) -> bool:
        return share >= MIN_SHARE * (self.best.chance - self.other.chance)

    # What the move scores

    def _passes_and_wins(self) -> Iterator[Reason]:
        ahead = lead(self.state)
        if not self.best.attackers and ahead > 0 and not self._exposure(self.best.move, None):
            yield Reason(
                "passes",
                themes.PASSING,
                f"a Warrior never has to attack, and you lead by {points(ahead)} against dice "
                "that have no attack, so passing wins the round",
            )

    def _refund_closes_gap(self, halves: int) -> bool:
        """Return True if the other move would mostly catch up, given this many more half points."""
        refunded = self.state._replace(banked=self.state.banked + halves)
        chance = self.solver.chance_after(refunded, self.other.move)
        return self._accounts_for(chance - self.other.chance)

    def _leaves_poison(self) -> Iterator[Reason]:
        own, theirs = self.state[:2]
        if len(self.other.targets) != 1 or any(NULL.on(die) or VALUE.on(die) for die in own):
            return
        (place,) = self.other.targets
        die = theirs[place]
        is_left = stake(die) < 0 and not any(stake(theirs[at]) < 0 for at in self.best.targets)
        if is_left and self._refund_closes_gap(-stake(die)):
            kept, taken = (-die_score(die, captured) for captured in (False, True))
            yield Reason(
                "leaves poison",
                themes.POISON,
                f"{self._doing} leaves your opponent with the {die_in(theirs, place)}, which "
                f"costs them {points(kept)} if they keep it and costs you {format_points(taken)} "
                "if you capture it",
            )

    def _uses_null(self) -> Iterator[Reason]:
        gained, otherwise = self.best.move.prize, self.other.move.prize
        best_nulls, other_nulls = (
            any(NULL.on(self.state.own[at]) for at in choice.attackers)
            for choice in (self.best, self.other)
        )
        if best_nulls == other_nulls or gained <= otherwise:
            return
        if other_nulls and gained > 0:
            why = f"scores {points(gained)}, while {self._instead} scores none because of Null"
        elif best_nulls:
            why = f"costs nothing because of Null, while {self._instead} costs {points(-otherwise)}"
        else:
            return
        if self._refund_closes_gap(gained - otherwise):
            yield Reason("null", themes.NULL, f"{self._doing} {why}")

    # The opponent's reply

    def _share_of_rolls(self, move: Move, test: Callable[[list[Move]], bool]) -> float:
        """Return how often the opponent's legal replies to the move pass the test."""
        rolls = self.solver.rolls(self.state, move)
        return sum(odds for odds, after in rolls if test(self.solver.moves(after)))

    def _exposure(self, move: Move, place: int | None) -> float:
        """Return how often the opponent can capture this die in reply or, for None, any die."""
        return self._share_of_rolls(move, lambda replies: any(_takes(r, place) for r in replies))

    def _capture_decides(self, place: int | None) -> bool:
        """Return True if the gap would mostly close, were that capture forbidden for one turn."""
        best, other = (
            self._chance_if_safe(each.move, place) - each.chance for each in (self.best, self.other)
        )
        return self._accounts_for(other - best)

    def _chance_if_safe(self, move: Move, place: int | None) -> float:
        lost = 0.0
        for odds, after in self.solver.rolls(self.state, move):
            replies = [reply for reply in self.solver.moves(after) if not _takes(reply, place)]
            replies = replies or [Move(Pass(), after.own, after.theirs, 0)]
            lost += odds * max(self.solver.chance_after(after, reply) for reply in replies)
        return 1 - lost

    def _cost_of_losing(self, place: int) -> float:
        """Return how much of the mover's chance hangs on keeping this die after the best move."""
        lost = 0.0
        for odds, after in self.solver.rolls(self.state, self.best.move):
            left = after.theirs[:place] + after.theirs[place + 1 :]
            prize = die_score(after.theirs[place], captured=True)
            capture = Move(Attack((), (place,)), after.own, left, prize)
            lost += odds * self.solver.chance_after(after, capture)
        return self._chance_if_safe(self.best.move, place) - (1 - lost)

    def _die_decides(self, place: int, less_often: float) -> bool:
        """Return True if the best move wins by having this die captured so much less often."""
        return (
            abs(less_often) >= MIN_DIFFERENCE
            and self._accounts_for(less_often * self._cost_of_losing(place))
            and self._capture_decides(place)
        )

    def _against(self, best: float, other: float) -> str:
        """Return the end of a sentence that says how often the best move does something."""
        if other < TIE:
            return f"{how_often(best)}, which {self._instead} never does"
        return f" {percent(best)} of the time, compared with {percent(other)} after {self._instead}"

    def _leaves_no_reply(self) -> Iterator[Reason]:
        best, other = (1 - self._exposure(each.move, None) for each in (self.best, self.other))
        is_enough = best - other >= MIN_DIFFERENCE and self._accounts_for(best - other)
        if is_enough and self._capture_decides(None):
            clause = f"{self._doing} forces your opponent to pass{self._against(best, other)}"
            yield Reason("no reply", themes.PASSING, clause)

    def _sheds_poison(self, place: int) -> Iterator[Reason]:
        best, other = (
            self._share_of_rolls(each.move, lambda replies: all(_takes(r, place) for r in replies))
            for each in (self.best, self.other)
        )
        if best > other and self._die_decides(place, other - best):
            yield Reason(
                "sheds poison",
                themes.POISON,
                f"your {die_in(self.state.own, place)} costs you points if you keep it, and "
                f"{self._doing} forces your opponent to capture it next turn"
                + self._against(best, other),
            )

    def _protects(self, place: int) -> Iterator[Reason]:
        best, other = (self._exposure(each.move, place) for each in (self.best, self.other))
        if best > other or not self._die_decides(place, other - best):
            return
        theme, how = self._how_protected(place, halfway=(best + other) / 2)
        if best < TIE:
            odds = f"cannot capture it next turn, while {self._instead} lets them"
            odds += f" do so{how_often(other)}"
        else:
            odds = f"can capture it next turn{self._against(best, other)}"
        yield Reason(
            "protects", theme, f"{self._doing} {how}, so your opponent {odds}", protects=place
        )

    def _how_protected(self, place: int, halfway: float) -> tuple[Theme, str]:
        """Tell whether the die is safer for what was captured, or for what it now shows."""
        die, named = self.state.own[place], die_in(self.state.own, place)
        with_other_target = self.best.move._replace(theirs=self.other.move.theirs)
        is_by_target = self._exposure(with_other_target, place) > halfway
        if self.best.move.own[place] == self.other.move.own[place]:
            return themes.THREAT, f"removes the bigger threat to your {named}"
        rolled = (after.theirs[place] for _, after in self.solver.rolls(self.state, self.best.move))
        if all(each.value == die.value for each in rolled):
            theme, how = themes.PROTECT, f"keeps your {die_name(die)} on {die.value}"
        elif place in self.other.attackers:  # both moves reroll it, at different sizes
            return themes.PROTECT, f"makes your {named} safer"
        else:
            theme, how = themes.REROLL, f"rerolls your {named}"
        return (
            (themes.THREAT, f"{how} and removes a threat to it") if is_by_target else (theme, how)
        )

    # The turn after that

    def _sets_up_attack(self) -> Iterator[Reason]:
        best, other = self._next_attack(self.best.move), self._next_attack(self.other.move)
        if not best or not other or best.odds - other.odds < MIN_DIFFERENCE:
            return
        # What having an attack adds to the chance of winning, over both moves together.
        odds, wins = best.odds + other.odds, best.wins + other.wins
        worth = wins / odds - (self.best.chance + self.other.chance - wins) / (2 - odds)
        if self._accounts_for((best.odds - other.odds) * worth):
            yield Reason(
                "next attack",
                themes.NEXT_ATTACK,
                f"against your opponent's best reply, {self._doing} leaves you an attack on your "
                f"next turn{self._against(best.odds, other.odds)}",
            )

    def _next_attack(self, move: Move) -> _NextAttack | None:
        """Return how often the mover can attack after the best reply, or None if ties blur it."""
        solver, in_all, wins = self.solver, 0.0, 0.0
        for odds, after in solver.rolls(self.state, move):
            theirs = solver.chance(after)
            first, *tied = (
                self._attack_after(after, reply)
                for reply in solver.moves(after)
                if solver.chance_after(after, reply) > theirs - TIE
            )
            if any(abs(each.odds - first.odds) > TIE for each in tied):
                return None
            in_all += odds * first.odds
            wins += odds * first.wins
        return _NextAttack(in_all, wins)

    def _attack_after(self, after: State, reply: Move) -> _NextAttack:
        solver = self.solver
        turns = [] if ends_round(after, reply) else solver.rolls(after, reply)
        able = [(odds, turn) for odds, turn in turns if _takes(solver.moves(turn)[0], None)]
        return _NextAttack(
            sum(odds for odds, _ in able), sum(odds * solver.chance(turn) for odds, turn in able)
        )


def score_clause(state: State, place: int) -> str | None:
    """Return what the score says about keeping the die at this place, if it says anything."""
    own, theirs = state[:2]
    if len(own) < 2 or worth_may_change(Seat(None, 0, dice=own), Seat(None, 1, dice=theirs)):
        return None
    rest = [stake(die) for at, die in enumerate(own) if at != place]
    gains = sum(max(stake(die), 0) for die in theirs) - sum(min(each, 0) for each in rest)
    if lead(state) - stake(own[place]) + gains <= 0:
        return f"at this score you cannot win without your {die_in(own, place)}"
    if any(NULL.on(die) for die in own + theirs):
        return None
    if lead(state) + sum(map(stake, theirs)) - sum(rest) > 0:
        return f"at this score you win if your {die_in(own, place)} is the last die left"
    return None
