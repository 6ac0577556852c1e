"""Nightmare's special: after a loss, he sets his opponents' swing and option dice."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from buttonmen.dice import Row
from buttonmen.events import Answered, Event
from buttonmen.position import Button, Position, Seat
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance
from buttonmen.specials.base import Special

NIGHTMARE = Special(
    "nightmare",
    "After he loses a round, he may change the sizes of his opponent's swing and option dice.",
    rulings=(
        "He may set them all, one at a time and in the open. They stay until either player next "
        "has the right to change them. So he is not asked in casual play, where the winner "
        "chooses again.",
        "He cannot set a size that the opponent's own special forbids.",
        "In a team game he sets the whole winning team's. Of two such team-mates, the first does.",
    ),
    is_extra=True,
)


class _Setting(NamedTuple):
    """One size to set: an option die's, or that of all a seat's dice of one swing letter."""

    seat: int
    places: list[int]  # in its lineup


@dataclass(frozen=True)
class SetSizes(Asker):
    special_of: Callable[[Button | None], Special]
    name = "Nightmare"
    repeats = True

    def ask(self, position: Position, seat: int) -> Question | None:
        setting = _next_setting(position, seat)
        if setting is None:
            return None
        other = position.seats[setting.seat]
        die = other.lineup[setting.places[0]]
        prompt = f"You may change the size of your opponent's ({die.form})."
        options = tuple(Option(str(size)) for size in self._sizes(other, setting))
        return Question(
            self.name,
            prompt,
            "Set it to",
            options,
            fewest=0,
            most=min(len(options), 1),
            none_label="Leave it",
            about=setting.seat,
        )

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        setting = _next_setting(position, seat)
        assert setting is not None
        other = position.seats[setting.seat]
        before = after = other.lineup
        if picks:
            after = _resized(before, setting, self._sizes(other, setting)[picks[0]])
        change = (before[setting.places[0]], after[setting.places[0]])
        log.append(Answered(seat, self.name, sized=change, button=other.button_name))
        return position.with_seat(setting.seat, replace(other, lineup=after))

    def describe(self, event: Answered) -> str:
        before, after = event.sized
        if before == after:
            return f"left {event.button}'s ({before.form})"
        return f"gave {event.button} ({after.form})"

    def _sizes(self, other: Seat, setting: _Setting) -> list[int]:
        """Return the sizes that the dice may be set to."""

        def is_allowed(size: int) -> bool:
            lineup = _resized(other.lineup, setting, size)
            swing = {d.letter: d.sides[d.letters.index(d.letter)] for d in lineup if d.letter}
            return not self.special_of(other.button).refuses_sizes(swing, lineup)

        return list(filter(is_allowed, other.lineup[setting.places[0]].sizes))


def _next_setting(position: Position, seat: int) -> _Setting | None:
    """Return the size that the seat is to be asked about now, if there is one."""
    own = position.seats[seat]
    if not own.has_special(NIGHTMARE.key) or position.rules.casual:
        return None
    if any(position.seats[n].has_special(NIGHTMARE.key) for n in position.losers if n < seat):
        return None
    settings: dict[tuple[int, str | int], list[int]] = {}
    for number, other in enumerate(position.seats):
        for place, die in enumerate(other.lineup if other.team not in (own.team, None) else ()):
            if die.sizes:
                settings.setdefault((number, die.letter or place), []).append(place)
    left = [_Setting(number, places) for (number, _), places in settings.items()][own.answered :]
    return left[0] if left else None


def _resized(lineup: Row, setting: _Setting, size: int) -> Row:
    dice = enumerate(lineup)
    return tuple(die.resized(size) if place in setting.places else die for place, die in dice)
