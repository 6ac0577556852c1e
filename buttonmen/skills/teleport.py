"""The Teleport die skill."""

from collections.abc import Iterator

from msgspec.structs import replace

from buttonmen.actions import Teleport
from buttonmen.dice import Die, Row
from buttonmen.errors import IllegalMove
from buttonmen.events import Teleported
from buttonmen.move_interfaces import Manoeuvre
from buttonmen.skill_definition import Skill
from buttonmen.skills.warrior import WARRIOR
from buttonmen.working_seat import WorkingSeat

TELEPORT = Skill(
    "T",
    "Teleport",
    "Instead of attacking, you can swap it for any opposing die, and reroll the die you get.",
    rulings=(
        "Your opponent gets your die as it lies, without Teleport. "
        "The die you get keeps its skills and gains Teleport.",
        "A die that has changed hands cannot be taken by Teleport again that round.",
        "Each die scores for whoever holds it, and all go home for the next round.",
        "It is not an attack. No attack skill acts, Stealth and Insult are no protection, "
        "and a dizzy die can do it.",
        "A Warrior that is not yet in play can neither go nor be taken.",
        "It is never compulsory and never stops you passing, but it does end a run of passes.",
    ),
)


class Swap(Manoeuvre[Teleport]):
    action = Teleport

    def moves(self, own: Row, theirs: Row) -> Iterator[Teleport]:
        for place, die in enumerate(own):
            if TELEPORT.on(die):
                for at, target in enumerate(theirs):
                    if not _why_cannot_swap(die, target):
                        yield Teleport(place, at)

    def make(self, own: WorkingSeat, theirs: WorkingSeat, action: Teleport) -> None:
        mine, other = own.at(action.die), theirs.at(action.target)
        given, taken = mine.die, other.die
        if reason := _why_cannot_swap(given, taken):
            raise IllegalMove(reason)
        own.log.append(Teleported(own.number, theirs.number, given, taken))
        other.die = replace(given.losing(TELEPORT.code), swapped=True, dizzy=False)
        mine.die = replace(taken.gaining(TELEPORT.code), swapped=True)
        own.reroll(mine)


def _why_cannot_swap(die: Die, target: Die) -> str | None:
    if not TELEPORT.on(die):
        return "Only a Teleport die can be swapped."
    if WARRIOR.on(die) or WARRIOR.on(target):
        return "A Warrior cannot be swapped until it is in play."
    return "That die has already changed hands this round." if target.swapped else None


SWAP = Swap()
