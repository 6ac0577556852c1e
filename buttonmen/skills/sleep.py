"""The Sleep die skill."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_state import AttackState
from buttonmen.skill_definition import Skill


class SleepAttack(AttackKind):
    name = "Sleep"
    sure = False
    optional = True

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for attacker, target in product(attackers, targets):
            if attacker.value < target.value:
                yield Attack((attacker.place,), (target.place,), self.name)

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        (attacker,), (target,) = proposed.attackers, proposed.targets
        if attacker.value < target.value:
            return None
        return f"Your Sleep die {attacker.shows}, so it can put only a higher die to sleep."


ATTACK = SleepAttack()

SLEEP = Skill(
    "Z",
    "Sleep",
    "Can put a die that shows more than it does to sleep. Both reroll, and that die is dizzy: "
    "it cannot attack on its owner's next turn. It is ignored for initiative.",
    rulings=(
        "This is never compulsory and never stops you passing, but it does end a run of passes.",
        "In a game for two you cannot do it straight after your opponent has passed. "
        "Otherwise their last die could be kept asleep for ever.",
        "A player whose die is put to sleep cannot make a Sleep attack on their next turn. "
        "Otherwise two players could trade them for ever.",
        "Stealth and Warrior dice take no part, on either side.",
        "Nothing is captured. Both dice resize as in any reroll, Jolt on the Sleep die acts, "
        "and your Ornery dice reroll. No other skill acts.",
    ),
    counts_for_initiative=False,
    grants=lambda die: (SleepAttack,),
)


@SLEEP.hook
def put_to_sleep(state: AttackState) -> None:
    """Reroll both dice and make the target dizzy. Later steps then have no dice to act on."""
    if state.kind is ATTACK:
        (attacker,), (target,) = state.attackers, state.targets
        state.own.reroll(attacker)
        target.die = replace(target.die, dizzy=True)
        state.theirs.reroll(target, SLEEP)
        state.theirs.seat = replace(state.theirs.seat, barred=ATTACK.name)
        state.engage([], [])
