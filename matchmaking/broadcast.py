"""Tell open pages that a request has changed."""

from games.play import broadcast


def requests_group(player_id: int) -> str:
    return f"match-requests.{player_id}"


def announce_to_player(player_id: int) -> None:
    """Once the change is committed, redraw the player's banners, and every page's panel."""
    broadcast.send_on_commit({requests_group(player_id): {"type": "requests_changed"}})
    broadcast.announce_to_lobby()
