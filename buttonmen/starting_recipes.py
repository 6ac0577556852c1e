"""Working out the recipe that each button starts with, after its special has acted."""

from collections.abc import Sequence

from msgspec.structs import replace

from buttonmen.dice import DieRecipe, Recipe
from buttonmen.events import Event, RecipeSettled
from buttonmen.position import Position
from buttonmen.randomness import Chance
from buttonmen.recipes import parse_die, parse_recipe
from buttonmen.skills.auxiliary import AUXILIARY
from buttonmen.skills.weak import next_size_down
from buttonmen.specials import special_of


def settle_recipes(
    position: Position, newcomers: Sequence[int], left_out: str, chance: Chance, log: list[Event]
) -> Position:
    """Set these seats' recipes: first generated, then copied, then added to.

    Dice with a skill in `left_out` are dropped.
    """
    printed = [
        _base_recipe(position, n, n in newcomers, chance) for n in range(len(position.seats))
    ]
    for number in newcomers:
        seat, settled = position.seats[number], _final_recipe(position, number, printed)
        recipe = tuple(die for die in settled if set(left_out).isdisjoint(die.skills))
        if special_of(seat.button).makes_recipe or settled != printed[number]:
            log.append(RecipeSettled(number, recipe))
        position = position.with_seat(number, replace(seat, recipe=recipe))
    return position


def _base_recipe(position: Position, number: int, is_new: bool, chance: Chance) -> Recipe:
    """Return the seat's printed or generated recipe, or () if it is about to copy one."""
    seat = position.seats[number]
    if not is_new or seat.button is None:
        return seat.recipe
    special = special_of(seat.button)
    if special.copies:
        return ()
    return parse_recipe(special.generate(chance) if special.generate else seat.button.recipe)


def _final_recipe(position: Position, number: int, printed: Sequence[Recipe]) -> Recipe:
    """Return the seat's recipe after its special has copied or added dice."""
    special = special_of(position.seats[number].button)
    rivals = {n: special_of(position.seats[n].button) for n in _opponents(position, number)}
    recipe = printed[number]
    if special.copies:
        models = (printed[n] for n, rival in rivals.items() if printed[n] and not rival.copies)
        recipe = next(models, parse_recipe(special.fallback_recipe))
        if special.shrinks_copy:
            recipe = tuple(map(_one_size_smaller, recipe))
    extras = map(parse_die, special.extra_dice([rival.key for rival in rivals.values()]))
    return tuple(sorted([*recipe, *extras], key=AUXILIARY.on))  # an Auxiliary die stays last


def _one_size_smaller(die: DieRecipe) -> DieRecipe:
    """Return a die of fixed size shrunk as Weak would shrink it, or any other die unchanged."""
    if die.sizes or die.wild:
        return die
    return replace(die, halves=tuple(map(next_size_down, die.sized().sides)))


def _opponents(position: Position, number: int) -> list[int]:
    """Return the seat's opponents, from its left.

    A referee is nobody's opponent, though everyone is the referee's.
    """
    count, team = len(position.seats), position.seats[number].team
    others = ((number + step) % count for step in range(1, count))
    return [n for n in others if position.seats[n].team not in (team, None)]
