"""What the table says of a seat's icon, in a game that is played with icons."""

from typing import NamedTuple

from buttonmen import Position
from buttonmen.icons import ICONS
from buttonmen.icons.base import opponents_with_icons
from games.models import ButtonCopy


class IconTag(NamedTuple):
    topic: str  # its name in the legend
    text: str
    help: str


def icon_tag(button: ButtonCopy, position: Position | None, seat: int) -> IconTag | None:
    """Return the tag for the button's icon, with its uses left, or None if it has no icon."""
    if (icon := ICONS.get(button.icon)) is None:
        return None
    topic = f"{icon.name} icon"
    if icon.is_left_off:
        return IconTag(topic, f"{icon.name}: left off", f"It is left off. {icon.help}")
    if position and position.to_act and not opponents_with_icons(position, seat):
        why = "It works only against a button that has an icon."
        return IconTag(topic, f"{icon.name}: no effect", f"{icon.help} {why}")
    left = position.seats[seat].icon_uses_left if position else button.icon_uses
    text = icon.name if left is None else f"{icon.name}: {left or 'none'} left"
    return IconTag(topic, text, icon.help)
