from collections.abc import Iterator

from buttonmen.actions import TakeChance
from buttonmen.dice import Die
from buttonmen.errors import IllegalMove
from buttonmen.side import Side
from buttonmen.skill_moves import Contest, Reaction
from buttonmen.skills.skill import Skill
from buttonmen.skills.warrior import WARRIOR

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


class TryAgain(Reaction[TakeChance]):
    action = TakeChance

    def moves(self, contest: Contest) -> Iterator[TakeChance]:
        return (TakeChance(place) for place, die in enumerate(contest.dice) if _is_ready(die))

    def make(self, contest: Contest, side: Side, action: TakeChance) -> None:
        fighter = side.at(action.die)
        if not _is_ready(fighter.die):
            raise IllegalMove("Only a Chance die that is in play can be rerolled.")
        side.reroll(fighter, CHANCE)


def _is_ready(die: Die) -> bool:
    return CHANCE.on(die) and not WARRIOR.on(die)


REACTION = TryAgain()
