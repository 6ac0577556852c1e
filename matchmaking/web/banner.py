"""The banner that tells a player, on any page, what has become of their request."""

from collections.abc import Mapping
from math import inf

from matchmaking.models import MatchRequest
from matchmaking.paces import Pace


def stamp_of(requests: Mapping[str, MatchRequest]) -> str:
    """Return a value that names the standing requests. It is empty if there are none."""
    return "-".join(f"{pace}{each.pk}" for pace, each in requests.items() if each.is_standing)


def banner_context(
    requests: Mapping[str, MatchRequest], path: str, drawn_at: float = inf
) -> dict[str, object]:
    """Return the banner's context for the page at `path`, which was drawn at that Unix time.

    A new live game is shown on every page but its own. Other news is shown only on the pages
    that were open when it happened.
    """
    live = requests.get(Pace.LIVE)
    ended = [each for each in requests.values() if each.ends_at.timestamp() > drawn_at]
    news = [live, *ended] if live else ended
    matched = (each for each in news if each.new_game and each.new_game.get_absolute_url() != path)
    return {
        "stamp": stamp_of(requests),
        "matched": next(matched, None),
        "lapsed": next((each for each in ended if each.has_lapsed), None),
        "is_waiting_live": bool(live and live.is_standing),
    }
