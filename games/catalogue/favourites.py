"""Add a button to a player's favourites, or remove it."""

from accounts.models import Player
from games.models import Button


def set_favourite(player: Player, button: Button, starred: bool) -> None:
    """Make the button a favourite of the player's, or not. A repeat changes nothing."""
    if starred:
        player.favourite_buttons.add(button)
    else:
        player.favourite_buttons.remove(button)
