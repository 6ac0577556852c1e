"""Why the best move beats another: the reasons that can be given, each with its test.

A reason is a difference between the two moves that a player can check by hand. It is given only
if the solver shows that it accounts for much of the gap between their chances.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from buttonmen.actions import Attack, Pass
from buttonmen.die_properties import die_score, kept_score
from buttonmen.english import format_points
from buttonmen.position import Seat
from buttonmen.puzzles import themes
from buttonmen.puzzles.solution import Choice
from buttonmen.puzzles.solver import CERTAIN, Move, Solver, State, ends_round, lead, stake
from buttonmen.puzzles.themes import Theme
from buttonmen.puzzles.wording import die_in, move_phrase, percent, points
from buttonmen.score_margins import worth_may_change
from buttonmen.skill_definition import Skill
from buttonmen.skills.null import NULL
from buttonmen.skills.poison import POISON
from buttonmen.skills.value import VALUE

MIN_DIFFERENCE = 0.0999  # in how often something happens after the two moves
MIN_SHARE = 0.5  # of the gap between their chances, that a reason must account for
TIE = 1e-9


class Reason(NamedTuple):
    key: tuple[str, int | None]  # equal for the same reason against different moves
    themes: tuple[Theme, ...]
    clause: str  # the sentence, without its capital and full stop
    protects: int | None = None  # the place of the die that it keeps safe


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
    deciding: Collection[Skill]  # the skills without which the answer would change

    def reasons(self) -> Iterator[Reason]:
        """Yield the reasons that hold, the most telling first."""
        yield from self._ends_the_round()
        yield from self._leaves_poison()
        yield from self._uses_null()
        if any(ends_round(self.state, each.move) for each in (self.best, self.other)):
            return
        yield from self._sheds_poison()
        if len(self.state.own) > 1:
            yield from self._leaves_no_reply()
        for place in range(len(self.state.own)):
            yield from self._protects(place)
        yield from self._decides_next_attack()

    @property
    def _doing(self) -> str:
        return move_phrase(self.state, self.best)

    @property
    def _instead(self) -> str:
        return move_phrase(self.state, self.other, beside=self.best)

    # The score

    def _ends_the_round(self) -> Iterator[Reason]:
        if self.best.attackers:
            return
        (after,) = (each for _, each in self.solver.rolls(self.state, self.best.move))
        is_stuck = not any(_takes(reply, None) for reply in self.solver.moves(after))
        if is_stuck and lead(self.state) > 0:
            yield Reason(
                ("ends", None),
                (themes.PASSING,),
                f"you lead by {points(lead(self.state))} and your opponent has no attack, so "
                "passing wins the round, and a Warrior never has to attack",
            )

    def _leaves_poison(self) -> Iterator[Reason]:
        state = self.state
        if POISON not in self.deciding or any(VALUE.on(die) for die in state.own):
            return
        for place in set(self.other.targets) - set(self.best.targets):
            die = state.theirs[place]
            if stake(die) < 0 and self.other.move.prize < 0 and die in self.best.move.theirs:
                kept, taken = (-die_score(die, captured) for captured in (False, True))
                yield Reason(
                    ("leaves poison", None),
                    (),
                    f"{self._doing} leaves your opponent with the {die_in(state.theirs, place)}, "
                    f"which costs them {points(kept)} if they keep it and costs you "
                    f"{format_points(taken)} if you capture it",
                )

    def _uses_null(self) -> Iterator[Reason]:
        if NULL not in self.deciding or self.best.targets != self.other.targets:
            return
        gained, otherwise = self.best.move.prize, self.other.move.prize
        if gained > otherwise == 0:
            why = f"scores {points(gained)}, and whatever a Null die helps to capture scores none"
            yield Reason(("null", None), (), f"{self._doing} {why}")
        elif gained == 0 > otherwise:
            why = f"costs you nothing, while {self._instead} costs you {points(-otherwise)}"
            yield Reason(("null", None), (), f"{self._doing} {why}")

    # The opponent's reply

    def _how_often(self, test: Callable[[list[Move]], bool]) -> tuple[float, float]:
        """Return how often the opponent's legal replies pass the test, after each move."""
        best, other = (
            sum(
                odds
                for odds, after in self.solver.rolls(self.state, choice.move)
                if test(self.solver.moves(after))
            )
            for choice in (self.best, self.other)
        )
        return best, other

    def _danger(self, place: int | None) -> tuple[float, float] | None:
        """Return how often the die can be captured in reply to each move, if that is the reason.

        It is if forbidding that capture for a turn would close much of the gap.
        """
        best, other = self._how_often(lambda replies: any(_takes(r, place) for r in replies))
        if other - best < MIN_DIFFERENCE:
            return None
        gap = self._chance_if_safe(self.best, place) - self._chance_if_safe(self.other, place)
        return (best, other) if gap <= (1 - MIN_SHARE) * self._gap else None

    @property
    def _gap(self) -> float:
        return self.best.chance - self.other.chance

    def _chance_if_safe(self, choice: Choice, place: int | None) -> float:
        lost = 0.0
        for odds, after in self.solver.rolls(self.state, choice.move):
            replies = [reply for reply in self.solver.moves(after) if not _takes(reply, place)]
            replies = replies or [Move(Pass(), after.own, after.theirs, 0)]
            lost += odds * max(self.solver.chance_after(after, reply) for reply in replies)
        return 1 - lost

    def _leaves_no_reply(self) -> Iterator[Reason]:
        if danger := self._danger(None):
            best, other = (1 - each for each in danger)
            if best > CERTAIN:
                how = f"forces your opponent to pass, while after {self._instead} they "
                how += "can attack" + f" {percent(1 - other)} of the time" * (other > TIE)
            else:
                how = f"forces your opponent to pass {percent(best)} of the time, "
                how += self._against(other)
            yield Reason(("no reply", None), (themes.PASSING,), f"{self._doing} {how}")

    def _against(self, odds: float) -> str:
        if odds < TIE:
            return f"which {self._instead} never does"
        return f"against {percent(odds)} after {self._instead}"

    def _protects(self, place: int) -> Iterator[Reason]:
        own = self.state.own
        if own.count(own[place]) > 1 or stake(own[place]) < 0:
            return
        if not (danger := self._danger(place)):
            return
        best, other = danger
        die = f"your {die_in(own, place)}"
        is_rerolled, was_rerolled = (self._rerolls(each, place) for each in (self.best, self.other))
        if is_rerolled and not was_rerolled:
            theme, how = themes.REROLL, f"rerolls {self._it(place)}, so that it"
        elif was_rerolled and not is_rerolled:
            theme, how = themes.PROTECT, f"keeps the {own[place].value} on {self._on(place)}, so it"
        elif self._removes_threat(place):
            theme, how = themes.THREAT, f"removes the main threat to {die}, which then"
        else:
            theme, how = themes.PROTECT, f"means that {die}"
        if best < TIE:
            odds = f"cannot be captured next turn, while after {self._instead} it can"
            odds += f" {percent(other)} of the time" * (other < CERTAIN)
        else:
            odds = f"can be captured next turn {percent(best)} of the time, "
            odds += f"against {percent(other)} after {self._instead}"
        found = tuple(dict.fromkeys((themes.PROTECT, theme)))
        yield Reason(("protects", place), found, f"{self._doing} {how} {odds}", place)

    def _it(self, place: int) -> str:
        if self.best.attackers == (place,):
            return "your die"
        return f"the {die_in(self.state.own, place)}"

    def _on(self, place: int) -> str:
        return f"your {die_in(self.state.own, place).split(' showing')[0]}"

    def _rerolls(self, choice: Choice, place: int) -> bool:
        rolls = self.solver.rolls(self.state, choice.move)
        return any(after.theirs[place].value != self.state.own[place].value for _, after in rolls)

    def _removes_threat(self, place: int) -> bool:
        """Return True if the best move's target is what could take this die after the other."""
        if len(self.best.targets) != 1 or self.best.targets[0] in self.other.targets:
            return False
        (target,) = self.best.targets
        left = target - sum(at < target for at in self.other.targets)

        def can_do_without(replies: list[Move]) -> bool:
            attacks = (reply.action for reply in replies)
            return any(
                isinstance(each, Attack) and place in each.targets and left not in each.attackers
                for each in attacks
            )

        _, in_all = self._how_often(lambda replies: any(_takes(r, place) for r in replies))
        return self._how_often(can_do_without)[1] <= in_all / 2

    def _sheds_poison(self) -> Iterator[Reason]:
        own = self.state.own
        if POISON not in self.deciding:
            return
        for place, die in enumerate(own):
            if stake(die) < 0 and own.count(die) == 1:
                best, other = self._forced_to_take(place)
                if best - other >= max(MIN_DIFFERENCE, MIN_SHARE * self._gap):
                    often = f" {percent(best)} of the time" * (best < CERTAIN)
                    yield Reason(
                        ("sheds poison", place),
                        (),
                        f"your {die_in(own, place)} costs you {points(-kept_score((die,)))} if you "
                        f"keep it, and {self._doing} forces your opponent to capture it next "
                        f"turn{often}, {self._against(other)}",
                    )

    def _forced_to_take(self, place: int) -> tuple[float, float]:
        return self._how_often(lambda replies: all(_takes(reply, place) for reply in replies))

    # The turn after that

    def _decides_next_attack(self) -> Iterator[Reason]:
        best, other = (self._next_attack(each) for each in (self.best, self.other))
        if not best or not other or abs(best.odds - other.odds) < MIN_DIFFERENCE:
            return
        with_one, without = best.odds + other.odds, 2 - best.odds - other.odds
        won_with = best.wins + other.wins
        won_without = self.best.chance + self.other.chance - won_with
        worth = won_with / with_one - won_without / without
        if (best.odds - other.odds) * worth < MIN_SHARE * self._gap:
            return
        if worth > 0:
            often = f" {percent(best.odds)} of the time" * (best.odds < CERTAIN)
            yield Reason(
                ("next attack", None),
                (themes.NEXT_ATTACK,),
                f"{self._doing} gives you another attack straight after your opponent's best "
                f"reply{often}, {self._against(other.odds)}",
            )

    def _next_attack(self, choice: Choice) -> "_NextAttack | None":
        """Return how often the mover can attack after the best reply, unless replies differ."""
        solver, in_all, wins = self.solver, 0.0, 0.0
        for odds, after in solver.rolls(self.state, choice.move):
            theirs = solver.chance(after)
            found = [
                self._attack_after(after, reply)
                for reply in solver.moves(after)
                if solver.chance_after(after, reply) > theirs - TIE
            ]
            if any(abs(each.odds - found[0].odds) > TIE for each in found):
                return None
            in_all += odds * found[0].odds
            wins += odds * found[0].wins
        return _NextAttack(in_all, wins)

    def _attack_after(self, after: State, reply: Move) -> "_NextAttack":
        solver = self.solver
        turns = [] if ends_round(after, reply) else solver.rolls(after, reply)
        able = [(odds, at) for odds, at in turns if _takes(solver.moves(at)[0], None)]
        return _NextAttack(
            sum(odds for odds, _ in able), sum(odds * solver.chance(at) for odds, at in able)
        )


class _NextAttack(NamedTuple):
    odds: float  # that the mover has an attack on their next turn
    wins: float  # that they have one, and win the round


def score_clause(state: State, place: int) -> str | None:
    """Return what the score says about keeping the die at this place, if it says anything."""
    own, theirs = state[:2]
    if len(own) < 2 or worth_may_change(Seat(None, 0, dice=own), Seat(None, 1, dice=theirs)):
        return None
    rest = [stake(die) for at, die in enumerate(own) if at != place]
    gains = sum(max(stake(die), 0) for die in theirs) - sum(min(each, 0) for each in rest)
    if lead(state) - stake(own[place]) + gains <= 0:
        return f"at this score you cannot win without your {die_in(own, place)}"
    if any(POISON.on(die) or NULL.on(die) for die in own + theirs):
        return None
    if lead(state) + gains - sum(rest) > 0:
        return f"at this score you can afford to lose every die but your {die_in(own, place)}"
    return None
