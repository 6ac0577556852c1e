"""The `Icon` class, and when a seat may use its icon."""

from dataclasses import dataclass

from msgspec.structs import replace

from buttonmen.attack_kinds.base import AttackKind
from buttonmen.dice import Die, DieRecipe
from buttonmen.position import Position, Seat


@dataclass(frozen=True)
class Icon:
    """A power that is printed on a button. It acts only in a game with `Rules.icons`."""

    key: str  # as `Button.icon` holds it
    name: str
    help: str
    rulings: tuple[str, ...] = ()
    attack: AttackKind | None = None  # open to all its dice. Each such attack is one use
    is_left_off: bool = False  # its rule is not known, and `help` says what is

    def is_ready(self, position: Position, seat: int, against: int | None = None) -> bool:
        """Return True if the seat can use this icon against that seat, or against any opponent."""
        own = position.seats[seat]
        if not (position.rules.icons and own.button and own.button.icon == self.key):
            return False
        if self.is_left_off or own.icon_uses_left == 0:
            return False
        if against is not None:
            return has_icon(position.seats[against])
        return bool(opponents_with_icons(position, seat))


def has_icon(seat: Seat) -> bool:
    return bool(seat.button and seat.button.icon and not seat.left)


def opponents_with_icons(position: Position, seat: int) -> list[int]:
    """Return the seats of other teams whose buttons have icons, from the seat's left."""
    count, team = len(position.seats), position.seats[seat].team
    others = ((seat + step) % count for step in range(1, count))
    return [n for n in others if position.seats[n].team != team and has_icon(position.seats[n])]


def with_use_spent(position: Position, seat: int) -> Position:
    """Return the position with one more use of the seat's icon counted."""
    own = position.seats[seat]
    return position.with_seat(seat, replace(own, icon_used=own.icon_used + 1))


def place_in_lineup(seat: Seat, die: DieRecipe) -> int | None:
    """Return the place of the first die of the seat's lineup that was made from `die`, if any."""
    forms: set[Die] = {
        die.sized(size, plasma) for size in die.sizes or [0] for plasma in die.plasma or [""]
    }
    lineup = enumerate(seat.lineup)
    return next((at for at, each in lineup if replace(each, special="") in forms), None)
