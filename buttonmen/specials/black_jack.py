"""Black Jack's special."""

from collections.abc import Mapping

from buttonmen.dice import Row
from buttonmen.specials.base import Special


def _refuse_twelve(swing: Mapping[str, int], dice: Row) -> str | None:
    return "This button's T cannot be 12." if swing.get("T") == 12 else None


BLACK_JACK = Special(
    "black-jack", "His T cannot be 12.", refuses_sizes=_refuse_twelve, is_extra=True
)
