"""Orry's special."""

from buttonmen.specials.base import Special

ORRY = Special(
    "orry",
    "A Boom attack earns him an extra turn, in which he cannot Boom.",
    rulings=("If that turn earns another, he can Boom again in the third.",),
    again_after="Boom",
    is_extra=True,
)
