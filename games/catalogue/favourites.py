from accounts.models import Player
from games.models import Button


def set_favourite(player: Player, button: Button, starred: bool) -> None:
    """Make it one of their favourites, or no longer one. A repeat changes nothing."""
    if starred:
        player.favourite_buttons.add(button)
    else:
        player.favourite_buttons.remove(button)
