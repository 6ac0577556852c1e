"""The Fire die skill."""

from collections.abc import Collection

from msgspec.structs import replace

from buttonmen.attack_state import AttackState
from buttonmen.dice import Die
from buttonmen.skill_definition import Skill, forbid_kind
from buttonmen.skills.konstant import KONSTANT
from buttonmen.skills.warrior import WARRIOR


def _help_amounts(die: Die) -> Collection[int]:
    """Return the amounts by which this Fire die can be turned down."""
    if WARRIOR.on(die) or len(die.settings) < 2:
        return ()
    return [die.value - value for value in die.settings]


FIRE = Skill(
    "F",
    "Fire",
    "Can be turned down to add that much to another die's Power or Skill attack. "
    "It keeps the lower value. It cannot make Power attacks itself.",
    notes=(
        "Help cannot raise the attackers past their size.",
        "A Power attack may be given more help than it needs. "
        "A Skill attack gets help only if it needs it.",
        "Giving help sets off none of the Fire die's other skills.",
        "A Konstant attacker keeps whatever help the other attackers had no room for.",
    ),
    rulings=("Help that would leave a Konstant Wildcard on 14 to 19 leaves it on 13.",),
    help_amounts=_help_amounts,
    bars_attacker=forbid_kind("Power", "A Fire die cannot make Power attacks."),
)


@FIRE.hook
def help_attackers(state: AttackState) -> None:
    """Turn the helping Fire dice down, and any Konstant attackers up."""
    if not state.kind.takes_help:
        return
    help = 0
    for place, value in sorted(state.attack.fire.items()):
        donor = state.own.at(place)
        help += donor.die.value - value
        state.own.turn(donor, value, FIRE)
    # The other attackers are about to reroll, so only the room that they take up matters.
    keepers = state.attackers_with(KONSTANT)
    help -= sum(_headroom(each.die) for each in state.attackers if each not in keepers)
    for keeper in keepers:
        share = max(0, min(help, _headroom(keeper.die)))
        help -= share
        state.own.turn(keeper, _raised(keeper.die, share), FIRE)


def _headroom(die: Die) -> int:
    """Return how far the die's value is below its size."""
    return max(die.size - die.value, 0)


def _raised(die: Die, by: int) -> int:
    """Return the highest value that the die can show when turned up by at most `by`."""
    return replace(die, value=die.value + by).settings[-1]
