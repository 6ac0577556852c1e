"""The Chance die skill."""

from collections.abc import Iterator

from buttonmen.actions import TakeChance
from buttonmen.dice import Die
from buttonmen.errors import IllegalMove
from buttonmen.move_interfaces import InitiativeContest, InitiativeReaction
from buttonmen.skill_definition import Skill
from buttonmen.skills.warrior import WARRIOR
from buttonmen.working_seat import WorkingSeat

CHANCE = Skill(
    "c",
    "Chance",
    "If you would move second, you may reroll one Chance die to try to move first. "
    "The new value stands, and if it fails there is no second try.",
    notes=(
        "A tie is not enough.",
        "A failed try also gives up Focus.",
        "The reroll resizes a Mighty, Weak, Mood or Mad die.",
    ),
)


class ChanceReaction(InitiativeReaction[TakeChance]):
    action = TakeChance

    def moves(self, contest: InitiativeContest) -> Iterator[TakeChance]:
        return (TakeChance(place) for place, die in enumerate(contest.dice) if _can_reroll(die))

    def make(self, contest: InitiativeContest, side: WorkingSeat, action: TakeChance) -> None:
        working_die = side.at(action.die)
        if not _can_reroll(working_die.die):
            raise IllegalMove("Only a Chance die that is in play can be rerolled.")
        side.reroll(working_die, CHANCE)


def _can_reroll(die: Die) -> bool:
    return CHANCE.on(die) and not WARRIOR.on(die)


REACTION = ChanceReaction()
