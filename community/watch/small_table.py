"""The context for a small picture of a table, as the front page and posts show one."""

from django.contrib.auth.models import AnonymousUser

from community.watch.queries import is_live
from games.models import Game, Move
from games.web.replay.past_table_page import PastTablePage
from games.web.replay.steps import is_step

_LOOK_AHEAD = 3  # moves. At most one in a row is not a step.


def after_move(game: Game, move: Move) -> dict[str, object]:
    """Return the context for the game after this move, which names the move that follows."""
    later = game.moves.filter(version__gt=move.version, version__lte=game.version)
    following = next(filter(is_step, later.order_by("version")[:_LOOK_AHEAD]), None)
    return {"table": PastTablePage(game, AnonymousUser(), move), "following": following}


def at_present(game: Game) -> dict[str, object] | None:
    """Return the context for the game after its latest move, or None if it has not started."""
    latest = game.moves.filter(version__lte=game.version).order_by("-version")[:_LOOK_AHEAD]
    if (move := next(filter(is_step, latest), None)) is None:
        return None
    return {"table": PastTablePage(game, AnonymousUser(), move), "is_followed": is_live(game)}
