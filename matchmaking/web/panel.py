"""The "Find me an opponent" panel."""

from typing import NamedTuple

from games.models.games import Viewer
from matchmaking import queries
from matchmaking.models import MatchRequest
from matchmaking.paces import TERMS, Pace, Terms


class PaceRow(NamedTuple):
    """What the panel shows for one pace."""

    pace: Pace
    terms: Terms
    own: MatchRequest | None
    is_anybody_waiting: bool


def pace_rows(viewer: Viewer) -> list[PaceRow]:
    own = queries.requests_of(viewer) if viewer.is_authenticated else {}
    waiting = set(queries.open_to(viewer).values_list("pace", flat=True))
    return [PaceRow(pace, TERMS[pace], own.get(pace), pace in waiting) for pace in Pace]
