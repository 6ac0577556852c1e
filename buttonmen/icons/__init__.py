"""The icons of the Sailor Moon and Tenchi Muyo! buttons, by key."""

from collections.abc import Mapping

from buttonmen.icons.base import Icon
from buttonmen.icons.combat import COMBAT
from buttonmen.icons.control import CONTROL
from buttonmen.icons.dark_crystal import DARK_CRYSTAL
from buttonmen.icons.exchange import ALTER, MORPH
from buttonmen.icons.guard import JURAI, TMDF
from buttonmen.icons.left_off import LEFT_OFF
from buttonmen.icons.silver_millennium import SILVER_MILLENNIUM
from buttonmen.icons.tm import TM
from buttonmen.position import Button, Position

PLAYED = (ALTER, COMBAT, CONTROL, DARK_CRYSTAL, JURAI, MORPH, SILVER_MILLENNIUM, TM, TMDF)
IN_ROUND = (COMBAT, CONTROL, JURAI, TM, TMDF)  # the rest act between rounds
ICONS: Mapping[str, Icon] = {each.key: each for each in (*PLAYED, *LEFT_OFF)}


def icon_of(button: Button | None) -> Icon | None:
    """Return the button's icon, if it has one. Raise `ValueError` if it is unknown."""
    if button is None or not button.icon:
        return None
    try:
        return ICONS[button.icon]
    except KeyError:
        raise ValueError(f"There is no icon called {button.icon!r}.") from None


def ready_icon(position: Position, seat: int, against: int | None = None) -> Icon | None:
    """Return the seat's icon, if it can be used against that seat or against any opponent."""
    icon = icon_of(position.seats[seat].button)
    return icon if icon and icon.is_ready(position, seat, against) else None
