from collections.abc import Iterator, Mapping
from itertools import product

from msgspec.structs import replace

from buttonmen.actions import Focus
from buttonmen.dice import Die, Row
from buttonmen.errors import IllegalMove
from buttonmen.events import TurnedDown
from buttonmen.reactions import Contest, Reaction
from buttonmen.skills.skill import Skill

FOCUS = Skill(
    "f",
    "Focus",
    "If you would move second, you may turn it down far enough to move first. "
    "It is then dizzy, and cannot attack on that first turn.",
)


class TurnDown(Reaction[Focus]):
    action = Focus

    def moves(self, contest: Contest) -> Iterator[Focus]:
        faces = {
            place: range(die.minimum, die.value + 1)
            for place, die in enumerate(contest.dice)
            if FOCUS.on(die)
        }
        lowest = {place: values[0] for place, values in faces.items()}
        if not faces or not contest.wins(_turned_down(contest.dice, lowest)):
            return
        for values in product(*faces.values()):
            move = Focus(dict(zip(faces, values, strict=True)))
            if contest.wins(_turned_down(contest.dice, move.values)):
                yield move

    def make(self, contest: Contest, action: Focus) -> Row:
        for place, value in action.values.items():
            _check(contest.die(place), value)
        dice = _turned_down(contest.dice, action.values)
        if not contest.wins(dice):
            raise IllegalMove(
                "That is not low enough to take the initiative. "
                "Turn your Focus dice further down, or leave them as they are."
            )
        contest.log.extend(
            TurnedDown(contest.seat, before, after.value, FOCUS.name)
            for before, after in zip(contest.dice, dice, strict=True)
            if after.value != before.value
        )
        return dice


def _check(die: Die, value: int) -> None:
    if not FOCUS.on(die):
        raise IllegalMove("Only Focus dice can be turned down.")
    if not die.minimum <= value <= die.value:
        raise IllegalMove(
            f"That Focus die can be set from {die.minimum} to {die.value}, not to {value}."
        )


def _turned_down(dice: Row, values: Mapping[int, int]) -> Row:
    return tuple(
        replace(die, value=values[place], dizzy=True)
        if values.get(place, die.value) != die.value
        else die
        for place, die in enumerate(dice)
    )


REACTION = TurnDown()
