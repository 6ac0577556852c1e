"""The Trip die skill."""

from collections.abc import Iterator

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_state import AttackState
from buttonmen.dice import Die
from buttonmen.events import Tripped
from buttonmen.rolling import RerollRules
from buttonmen.skill_definition import Skill
from buttonmen.skills.dodge import DODGE
from buttonmen.skills.turbo import TURBO


class TripAttack(AttackKind):
    """The Trip attack, which is legal exactly when some roll of the two dice would capture."""

    name = "Trip"
    sure = False

    def __init__(self, reroll: RerollRules) -> None:
        self.reroll = reroll

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        lowest = {target.place: self.reroll.reach(target.die)[0] for target in targets}
        for attacker in attackers:
            highest = self._highest(attacker.die, None)
            for place, value in lowest.items():
                if highest >= value:
                    yield Attack((attacker.place,), (place,), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        (attacker,), (target,) = proposed.attackers, proposed.targets
        highest = self._highest(attacker.die, proposed.attack.turbo.get(attacker.place))
        lowest, _ = self.reroll.reach(target.die)
        if highest >= lowest:
            return None
        return (
            f"That Trip cannot succeed: your die can roll {highest} at most, and the target "
            f"{lowest} at least."
        )

    def _highest(self, die: Die, named: int | None) -> int:
        """Return the most that the die can roll, at its named Turbo size or else its largest."""
        if TURBO.on(die) and die.sizes:
            die = die.resized(named if named is not None and named in die.sizes else max(die.sizes))
        return self.reroll.reach(die)[1]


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
    """Reroll the attacker and the target, and decide whether the Trip captures."""
    if state.kind.name == TripAttack.name:
        (attacker,), (target,) = state.attackers, state.targets
        state.own.reroll(attacker)
        state.theirs.reroll(target, TRIP)
        won = attacker.die.value >= target.die.value
        state.captives = [target] if won else []
        state.rolled_already = True
        sure = not (won and DODGE.on(target.die))
        state.own.log.append(Tripped(state.own.number, attacker.die, target.die, won, sure))
