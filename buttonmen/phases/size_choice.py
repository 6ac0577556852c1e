"""Choosing swing sizes, options and Plasma skills in secret, after any question about dice."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Action, Choose
from buttonmen.dice import SWING_SIZES, Recipe, Row
from buttonmen.die_properties import in_play
from buttonmen.english import listed
from buttonmen.errors import IllegalMove
from buttonmen.events import Event, SizesChosen
from buttonmen.move_interfaces import Preparation
from buttonmen.phases import asking
from buttonmen.position import Phase, Position, Seat
from buttonmen.randomness import Chance
from buttonmen.specials import special_of


class SizeMenu:
    """The swing sizes, options and Plasma skills that a seat has to choose.

    False if there are none.
    """

    def __init__(self, seat: Seat) -> None:
        self.special = special_of(seat.button)
        self.recipe: Recipe = seat.selected or in_play(seat.recipe)
        self.letters = sorted({die.letter for die in self.recipe} - {""})
        self.option_dice = [die for die in self.recipe if die.options]
        self.plasma_dice = [die for die in self.recipe if die.plasma]

    def __bool__(self) -> bool:
        return bool(self.letters or self.option_dice or self.plasma_dice)

    def choices(self) -> Iterator[Choose]:
        """Yield every legal choice."""
        for sizes in product(*(SWING_SIZES[letter] for letter in self.letters)):
            swing = dict(zip(self.letters, sizes, strict=True))
            for options in product(*(die.sizes for die in self.option_dice)):
                for plasma in product(*(die.plasma for die in self.plasma_dice)):
                    choice = Choose(swing, options, plasma)
                    if not self._special_refusal(choice):
                        yield choice

    def refusal(self, choice: Choose) -> str | None:
        """Return why the choice is illegal, or None if it is legal."""
        return (
            self._swing_refusal(choice)
            or self._options_refusal(choice)
            or self._plasma_refusal(choice)
            or self._special_refusal(choice)
        )

    def lineup(self, choice: Choose) -> Row:
        """Return the seat's dice at the chosen sizes, not yet rolled."""
        options, plasma = iter(choice.options), iter(choice.plasma)
        dice = (
            die.sized(
                next(options) if die.options else choice.swing.get(die.letter, 0),
                next(plasma) if die.plasma else "",
            )
            for die in self.recipe
        )
        key, marks = self.special.key, self.special.marks_die
        return tuple(replace(die, special=key) if marks(die) else die for die in dice)

    def _special_refusal(self, choice: Choose) -> str | None:
        """Return why the button's special forbids these sizes, or None."""
        if not self.special.key:
            return None
        return self.special.refuses_sizes(choice.swing, self.lineup(choice))

    def _swing_refusal(self, choice: Choose) -> str | None:
        """Return why the swing sizes are illegal, or None."""
        if not choice.swing.keys() <= set(self.letters):
            return "You have no swing die of that letter."
        for letter in self.letters:
            sizes = SWING_SIZES[letter]
            if choice.swing.get(letter) not in sizes:
                return f"Choose a size from {sizes[0]} to {sizes[-1]} for {letter}."
        return None

    def _options_refusal(self, choice: Choose) -> str | None:
        """Return why the option dice's sizes are illegal, or None."""
        if len(choice.options) != len(self.option_dice):
            return f"Choose one size for each option die: you have {len(self.option_dice)}."
        for die, size in zip(self.option_dice, choice.options, strict=True):
            if size not in die.options:
                return f"{die} can have {listed(die.options, 'or')} sides, not {size}."
        return None

    def _plasma_refusal(self, choice: Choose) -> str | None:
        """Return why the Plasma skills are illegal, or None."""
        if len(choice.plasma) != len(self.plasma_dice):
            return (
                f"Choose one set of skills for each Plasma die: you have {len(self.plasma_dice)}."
            )
        for die, codes in zip(self.plasma_dice, choice.plasma, strict=True):
            if codes not in die.plasma:
                return f"{die} must take one of the sets in its braces."
        return None


class SizeChoice(Preparation):
    """The phase in which seats choose their sizes."""

    phase = Phase.CHOOSE

    def begin(self, position: Position) -> Position:
        asked = []
        for number in _choosers(position):
            seat, menu = position.seats[number], SizeMenu(position.seats[number])
            if selecting := ask_with_sizes(position, number):
                position = selecting
            elif not menu:
                position = position.with_seat(number, replace(seat, lineup=menu.lineup(Choose())))
            if selecting or menu:
                asked.append(number)
        for number, seat in enumerate(position.seats):
            if seat.chooses_last and number not in asked:  # it has nothing to choose
                position = position.with_seat(number, replace(seat, chooses_last=False))
        first = [number for number in asked if not position.seats[number].chooses_last]
        return replace(position, to_act=tuple(first))

    def finish(self, position: Position, chance: Chance, log: list[Event]) -> Position:
        last = tuple([n for n, seat in enumerate(position.seats) if seat.chooses_last])
        if not last:
            return position
        shown = asking.with_sizes_shown(position)
        seats = tuple(replace(seat, chooses_last=False) for seat in shown.seats)
        return replace(shown, seats=seats, to_act=last)

    def after_answers(self, position: Position, seat: int) -> Position:
        own = position.seats[seat]
        # Going by the selected dice alone would show others whether any of them has a size to set.
        if SizeMenu(replace(own, selected=())):
            return position
        return _with_secret_lineup(position, seat, SizeMenu(own).lineup(Choose()))

    def moves(self, position: Position, seat: int) -> Iterator[Action]:
        return SizeMenu(position.seats[seat]).choices()

    def act(self, position: Position, seat: int, action: Action, log: list[Event]) -> Position:
        if not isinstance(action, Choose):
            raise IllegalMove("Choose the sizes of your dice first.")
        menu = SizeMenu(position.seats[seat])
        if reason := menu.refusal(action):
            raise IllegalMove(reason)
        log.append(SizesChosen(seat))
        return _with_secret_lineup(position, seat, menu.lineup(action))


def ask_with_sizes(position: Position, seat: int) -> Position | None:
    """Return the position with the seat asked which dice it will play, or None if it has no say."""
    own = position.seats[seat]
    if not asking.may_be_asked(own):
        return None
    selecting = position.with_seat(seat, replace(own, selected=in_play(own.recipe)))
    selecting = asking.ask(selecting, seat, order.WITH_SIZES)
    return selecting if selecting.seats[seat].asked else None


def _with_secret_lineup(position: Position, seat: int, lineup: Row) -> Position:
    """Return the position with the seat's choices made, and hidden until the opening roll."""
    chosen = replace(position.seats[seat], secret=lineup, selected=())
    return position.with_seat(seat, chosen).not_awaiting(seat)


def _choosers(position: Position) -> Sequence[int]:
    """Return the seats that may choose sizes before this round."""
    # After a tied opening roll the dice are simply rolled again, even in casual play.
    if position.round == 1 or (position.rules.casual and not position.ties):
        return [n for n, seat in enumerate(position.seats) if not seat.dice and not seat.left]
    return position.losers


SIZE_CHOICE = SizeChoice()
