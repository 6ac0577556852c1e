"""Choosing swing and option sizes, in secret."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec.structs import replace

from buttonmen.actions import Action, Choose
from buttonmen.chance import Chance
from buttonmen.dice import SWING_SIZES, Recipe, Row
from buttonmen.errors import IllegalMove
from buttonmen.events import Event, SizesChosen
from buttonmen.position import Phase, Position
from buttonmen.words import listed


def swing_letters(recipe: Recipe) -> list[str]:
    return sorted({die.letter for die in recipe if die.letter})


def option_dice(recipe: Recipe) -> Recipe:
    return tuple(die for die in recipe if die.options)


def begin(position: Position, choosers: Iterable[int]) -> Position:
    """Ask these seats for their sizes. One with nothing to choose is not asked."""
    asked = []
    for number in choosers:
        seat = position.seats[number]
        if any(die.sizes for die in seat.recipe):
            asked.append(number)
        else:
            lineup = _lineup(seat.recipe, Choose())
            position = position.with_seat(number, replace(seat, lineup=lineup))
    return _awaiting(position, asked)


def moves(position: Position, seat: int) -> Iterator[Action]:
    recipe = position.seats[seat].recipe
    letters = swing_letters(recipe)
    for sizes in product(*(SWING_SIZES[letter] for letter in letters)):
        for options in product(*(dict.fromkeys(die.options) for die in option_dice(recipe))):
            yield Choose(dict(zip(letters, sizes, strict=True)), options)


def act(
    position: Position, seat: int, action: Action, chance: Chance, log: list[Event]
) -> Position:
    if not isinstance(action, Choose):
        raise IllegalMove("Choose the sizes of your dice first.")
    own = position.seats[seat]
    _check_swing(own.recipe, action)
    _check_options(own.recipe, action)
    log.append(SizesChosen(seat))
    position = position.with_seat(seat, replace(own, secret=_lineup(own.recipe, action)))
    return _awaiting(position, (other for other in position.to_act if other != seat))


def _awaiting(position: Position, seats: Iterable[int]) -> Position:
    to_act = tuple(seats)
    return replace(position, phase=Phase.CHOOSE if to_act else Phase.ROLL, to_act=to_act)


def _check_swing(recipe: Recipe, choice: Choose) -> None:
    letters = swing_letters(recipe)
    if not choice.swing.keys() <= set(letters):
        raise IllegalMove("You have no swing die of that letter.")
    for letter in letters:
        sizes = SWING_SIZES[letter]
        if choice.swing.get(letter) not in sizes:
            raise IllegalMove(f"Choose a size from {sizes[0]} to {sizes[-1]} for {letter}.")


def _check_options(recipe: Recipe, choice: Choose) -> None:
    dice = option_dice(recipe)
    if len(choice.options) != len(dice):
        raise IllegalMove(f"Choose one size for each option die: you have {len(dice)}.")
    for die, size in zip(dice, choice.options, strict=True):
        if size not in die.options:
            raise IllegalMove(f"{die} can have {listed(die.options, 'or')} sides, not {size}.")


def _lineup(recipe: Recipe, choice: Choose) -> Row:
    options = iter(choice.options)
    return tuple(
        die.sized(next(options) if die.options else choice.swing.get(die.letter, 0))
        for die in recipe
    )
