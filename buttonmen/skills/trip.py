"""The Trip die skill."""

from collections.abc import Iterator

from msgspec.structs import replace

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_state import AttackState
from buttonmen.counted_values import ValueRules
from buttonmen.dice import Die
from buttonmen.events import Tripped
from buttonmen.position import PausedTrip
from buttonmen.rolling import RerollRules
from buttonmen.skill_definition import Skill
from buttonmen.skills.dodge import DODGE
from buttonmen.skills.turbo import TURBO


class TripPaused(Exception):
    """A Trip cannot go on until its target's owner has answered a question."""

    def __init__(self, trip: PausedTrip) -> None:
        super().__init__()
        self.trip = trip


class TripAttack(AttackKind):
    """The Trip attack, which is legal exactly when some roll of the two dice would capture."""

    name = "Trip"
    sure = compares = False

    def __init__(self, reroll: RerollRules, values: ValueRules) -> None:
        self.reroll, self.values = reroll, values

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        lowest = {target.place: self._at_lowest(target.die) for target in targets}
        for attacker in attackers:
            highest = self._highest(attacker.die, None)
            for place, die in lowest.items():
                if highest >= self.values.as_target(die, attackers=(attacker.die,)).value:
                    yield Attack((attacker.place,), (place,), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        (attacker,), (target,) = proposed.attackers, proposed.targets
        highest = self._highest(attacker.die, proposed.attack.turbo.get(attacker.place))
        lowest = self.values.as_target(self._at_lowest(target.die), attackers=(attacker.die,)).value
        if highest >= lowest:
            return None
        return (
            f"That Trip cannot succeed: your die can roll {highest} at most, and the target "
            f"{lowest} at least."
        )

    def _highest(self, die: Die, named: int | None) -> int:
        """Return the most that the die can count as, at its named Turbo size or its largest."""
        if TURBO.on(die) and die.sizes:
            die = die.resized(named if named is not None and named in die.sizes else max(die.sizes))
        return self.values.as_attacker(replace(die, value=self.reroll.reach(die)[1])).value

    def _at_lowest(self, die: Die) -> Die:
        """Return the die showing the least that it can roll."""
        return replace(die, value=self.reroll.reach(die)[0])


TRIP = Skill(
    "t",
    "Trip",
    "Can reroll itself and one opposing die, and captures that die if it then shows as much "
    "or more. "
    "It is ignored for initiative.",
    notes=(
        "A Trip is allowed only if it could succeed.",
        "It counts as an attack even when it fails.",
        "The Trip die is not rolled again afterward, unless it morphs or splits.",
        "Mighty, Weak, Mood and Mad resize either die before they are compared.",
    ),
    counts_for_initiative=False,
    grants=lambda die: (TripAttack,),
)


@TRIP.hook
def roll_off(state: AttackState) -> None:
    """Reroll the attacker and the target. Raise `TripPaused` if the target's roll may be set."""
    if isinstance(state.kind, TripAttack):
        (attacker,), (target,) = state.attackers, state.targets
        state.own.reroll(attacker)
        state.theirs.reroll(target, TRIP)
        if target.die.undecided and state.may_pause:
            seats = state.own.number, state.theirs.number
            places = attacker.place, target.place
            raise TripPaused(PausedTrip(*seats, *places, state.began[0], state.again))


@TRIP.hook
def compare(state: AttackState) -> None:
    """Decide whether the Trip captures."""
    if isinstance(state.kind, TripAttack):
        (attacker,), (target,) = state.attackers, state.targets
        own = state.kind.values.as_attacker(attacker.die)
        theirs = state.kind.values.as_target(target.die, attackers=state.began)
        won = own.value >= theirs.value
        state.captives, state.rolled_already = [target] if won else [], True
        sure = not (won and DODGE.on(target.die))
        counts = [*own.events(state.own.number), *theirs.events(state.theirs.number)]
        compared = (own.value, theirs.value) if counts else None
        state.own.log.extend(counts)
        state.own.log.append(
            Tripped(state.own.number, attacker.die, target.die, won, sure, compared)
        )
