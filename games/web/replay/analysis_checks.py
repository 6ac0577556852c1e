"""Checks on whether a game may be opened on the analysis board, or reviewed."""

from buttonmen import Position
from games.models import Game
from games.models.games import Viewer


def may_analyse(game: Game, viewer: Viewer) -> bool:
    """Return True if analysis cannot help against a person: a game over, or one's own solo game."""
    return game.is_over or (game.is_solo and bool(game.seats_of(viewer)))


def fits_analysis_board(position: Position) -> bool:
    """Return True for a duel's position in which both seats have rolled dice.

    The board has no way to show an open question.
    """
    is_under_way = position.phase.is_rolled and position.pause is None
    return position.rules.format == "duel" and is_under_way and all(s.dice for s in position.seats)


def why_no_review(game: Game) -> str:
    """Return the reason that the game cannot be reviewed, or "" if it can."""
    if game.rules.format != "duel":
        return "Only a duel can be reviewed."
    if not game.is_over:
        return "A game can be reviewed once it has finished."
    if game.is_forfeit:
        return "This game was won by forfeit, so there is nothing to review."
    if game.status != Game.Status.FINISHED:
        return "This game ended without a result, so there is nothing to review."
    return ""
