"""Who takes part in a game's chat, and in a team's."""

from accounts.models import Player
from games.models import Game
from games.models.games import Viewer


def participant_ids(game: Game) -> set[int]:
    """Return the people who hold or are invited to a seat, and until play begins the host."""
    seated = {s.player_id for s in game.all_seats if s.player_id and not s.is_computer}
    return seated if game.has_started else seated | {game.host_id}


def team_of(game: Game, viewer: Viewer) -> int | None:
    """Return the viewer's team if it has a seat for somebody else, or else None."""
    own = game.seats_of(viewer)
    others = {seat.team for seat in game.all_seats if seat not in own}
    return own[0].team if own and own[0].team in others else None


def team_mate_ids(game: Game, player: Player) -> set[int]:
    """Return the players of the player's team, including them. It is empty if they have none."""
    if (team := team_of(game, player)) is None:
        return set()
    return {seat.player_id for seat in game.all_seats if seat.team == team and seat.player_id}
