"""Buttons coming to the table: who sits where, and with what recipe."""

from collections.abc import Sequence

from msgspec.structs import replace

from buttonmen.chance import Chance
from buttonmen.events import Event, RecipeSettled
from buttonmen.position import Position
from buttonmen.recipes import parse_recipe, write_recipe
from buttonmen.specials import special_of
from buttonmen.specials.published import NOTHING_TO_COPY


def enter(
    position: Position, newcomers: Sequence[int], left_out: str, chance: Chance, log: list[Event]
) -> Position:
    """Settle these seats' recipes: first generated, then copied, then added to."""
    printed = [_printed(position, n, n in newcomers, chance) for n in range(len(position.seats))]
    for number in newcomers:
        seat, text = position.seats[number], _settled(position, number, printed)
        recipe = tuple(die for die in parse_recipe(text) if set(left_out).isdisjoint(die.skills))
        if seat.button and text != seat.button.recipe:
            log.append(RecipeSettled(number, recipe))
        position = position.with_seat(number, replace(seat, recipe=recipe))
    return position


def _printed(position: Position, number: int, is_new: bool, chance: Chance) -> str:
    seat = position.seats[number]
    if not is_new or seat.button is None:
        return write_recipe(seat.recipe)
    generate = special_of(seat.button).generate
    return generate(chance) if generate else seat.button.recipe


def _settled(position: Position, number: int, printed: Sequence[str]) -> str:
    special = special_of(position.seats[number].button)
    rivals = {n: special_of(position.seats[n].button) for n in _opponents(position, number)}
    recipe = printed[number]
    if special.copies:
        models = (printed[n] for n, rival in rivals.items() if printed[n] and not rival.copies)
        recipe = next(models, NOTHING_TO_COPY)
    return " ".join([recipe, *special.extra_dice([rival.key for rival in rivals.values()])])


def _opponents(position: Position, number: int) -> list[int]:
    """From the left. A referee is nobody's opponent, though everyone is the referee's."""
    count, team = len(position.seats), position.seats[number].team
    others = ((number + step) % count for step in range(1, count))
    return [n for n in others if position.seats[n].team not in (team, None)]
