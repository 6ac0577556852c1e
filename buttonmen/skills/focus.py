"""The Focus die skill."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from buttonmen.actions import Focus
from buttonmen.dice import Die, DieRecipe, Row
from buttonmen.english import number_ranges
from buttonmen.errors import IllegalMove
from buttonmen.move_interfaces import InitiativeContest, InitiativeReaction
from buttonmen.position import Rules
from buttonmen.skill_definition import Skill
from buttonmen.skills.rush import RUSH
from buttonmen.skills.warrior import WARRIOR
from buttonmen.working_seat import WorkingSeat


def _recipe_error(die: DieRecipe) -> str | None:
    is_lopsided = len(die.halves) > 1 and 0 in die.halves
    return "a Focus twin cannot have a half of size 0." if is_lopsided else None


FOCUS = Skill(
    "f",
    "Focus",
    "If you would move second, you may turn it down far enough to move first. "
    "It is then dizzy, and cannot attack on that first turn.",
    notes=(
        "A tie is not enough.",
        "Your opponent may answer in kind, and you again, for as long as either of you can.",
        "If you end up moving second after all, it is not dizzy.",
    ),
    recipe_error=_recipe_error,
)


def can_focus(die: Die, rules: Rules) -> bool:
    return (FOCUS.on(die) or (rules.first_move_rush and RUSH.on(die))) and not WARRIOR.on(die)


class FocusReaction(InitiativeReaction[Focus]):
    action = Focus

    def moves(self, contest: InitiativeContest) -> Iterator[Focus]:
        faces = {
            place: die.settings
            for place, die in enumerate(contest.dice)
            if can_focus(die, contest.rules)
        }
        if faces:
            yield from map(Focus, _winning_values(contest, faces, {}))

    def make(self, contest: InitiativeContest, side: WorkingSeat, action: Focus) -> None:
        for place, value in action.values.items():
            _check(side.at(place).die, value, contest.rules)
        if not contest.wins(_turned_down(contest.dice, action.values)):
            raise IllegalMove(
                "That is not low enough to take the initiative. "
                "Turn your Focus dice further down, or leave them as they are."
            )
        for place, value in sorted(action.values.items()):
            working_die = side.at(place)
            if value != working_die.die.value:
                side.turn(working_die, value, FOCUS)
                working_die.die = replace(working_die.die, dizzy=True)


def _winning_values(
    contest: InitiativeContest, faces: Mapping[int, Sequence[int]], settled: dict[int, int]
) -> Iterator[dict[int, int]]:
    """Yield each setting of the Focus dice that wins the initiative.

    Lower is never worse, so a branch is dropped once even the lowest of the rest would lose.
    """
    lowest = {place: values[0] for place, values in faces.items()}
    if not contest.wins(_turned_down(contest.dice, lowest | settled)):
        return
    place = next((place for place in faces if place not in settled), None)
    if place is None:
        yield settled
        return
    for value in faces[place]:
        yield from _winning_values(contest, faces, {**settled, place: value})


def _check(die: Die, value: int, rules: Rules) -> None:
    """Raise `IllegalMove` unless Focus can turn this die down to `value`."""
    if not can_focus(die, rules):
        raise IllegalMove("Only Focus dice can be turned down.")
    if value not in die.settings:
        raise IllegalMove(
            f"That Focus die can show {number_ranges(die.settings)}, but not {value}."
        )


def _turned_down(dice: Row, values: Mapping[int, int]) -> Row:
    return tuple(replace(die, value=values.get(place, die.value)) for place, die in enumerate(dice))


REACTION = FocusReaction()
