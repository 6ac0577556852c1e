"""Craps's special: he may set a twin that rolls 7 to any of its values."""

from collections.abc import Iterator

from msgspec.structs import replace

from buttonmen.dice import CRAPS_DIE, CRAPS_ROLL, Die, Row
from buttonmen.english import listed
from buttonmen.events import Answered, Decided, Event, Turned
from buttonmen.position import Position, Seat
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance
from buttonmen.specials.base import Special

CRAPS = Special(
    CRAPS_DIE,
    "Whenever one of his twins rolls 7, he may set it to any value from 2 to 12. In a Trip he does "
    "so before the dice are compared, and in the opening roll before he sees his opponent's.",
    rulings=(
        "He is asked after every such roll, even on another player's turn, unless the round has "
        "ended. If he survives a bout of a Battle Royale, he is asked after the next opening roll.",
        "His opening roll is secret until everyone has rolled.",
        "It holds for each twin of his that has no skill. Such a die gives the same choice in "
        "another player's hands, and so does a copy.",
    ),
    marks_die=lambda die: len(die.sides) > 1 and not die.skills,
    is_extra=True,
    acts_after_roll=True,
)


class SetSeven(Asker):
    """Asks about each die on the table that has just rolled 7."""

    name = CRAPS.title
    repeats = True

    def ask(self, position: Position, seat: int) -> Question | None:
        dice, trip = position.seats[seat].dice, position.pause and position.pause.trip
        if trip and trip.defender == seat:
            tripper = position.seats[trip.seat].dice[trip.attacker]
            return _question(self.name, dice, f"A Trip die rolled {tripper.value}. ")
        return _question(self.name, dice)

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        before = position.seats[seat].dice
        after = _with_first_decided(before, picks)
        log.extend(list(turnings(seat, before, after)) or [Answered(seat, self.name)])
        return position.with_dice(seat, after)

    def describe(self, event: Answered) -> str:
        return f"kept the {CRAPS_ROLL}"


class SetOpeningSeven(Asker):
    """Asks in secret about each 7 of an opening roll that is made before the others."""

    name = "Craps opening roll"
    repeats = True

    def ask(self, position: Position, seat: int) -> Question | None:
        dice = position.seats[seat].early_dice
        shown = f"You have {listed(die.value for die in dice)}, in secret. " if dice else ""
        return _question(self.name, dice, shown)

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        own = position.seats[seat]
        log.append(Decided(seat))
        decided = _with_first_decided(own.early_dice, picks)
        return position.with_seat(seat, replace(own, early_dice=decided))


def rolls_early(seat: Seat) -> bool:
    """Return True if the seat is about to roll, and must do so before the others."""
    return seat.has_special(CRAPS.key) and not (seat.dice or seat.early_roll or seat.left)


def turnings(seat: int, rolled: Row, decided: Row) -> Iterator[Turned]:
    """Yield an event for each die that was set to another value."""
    for before, after in zip(rolled, decided, strict=True):
        if before.value != after.value:
            yield Turned(seat, before, after.value, CRAPS.title)


def _question(asker: str, dice: Row, lead: str = "") -> Question | None:
    """Return the question about the first undecided die, if there is one."""
    die = next((die for die in dice if die.undecided), None)
    if die is None:
        return None
    prompt = f"{lead}You may set a twin that rolled {CRAPS_ROLL} to another value."
    options = tuple(Option(str(value)) for value in _other_values(die))
    return Question(asker, prompt, "Choose", options, fewest=0, none_label=f"Keep the {CRAPS_ROLL}")


def _other_values(die: Die) -> list[int]:
    return [value for value in range(die.minimum, die.size + 1) if value != die.value]


def _with_first_decided(dice: Row, picks: Picks) -> Row:
    """Return the dice with the answer applied to the first that is undecided."""
    at, die = next((at, die) for at, die in enumerate(dice) if die.undecided)
    value = _other_values(die)[picks[0]] if picks else die.value
    return (*dice[:at], replace(die, value=value, undecided=False), *dice[at + 1 :])


SET_SEVEN = SetSeven()
SET_OPENING_SEVEN = SetOpeningSeven()
