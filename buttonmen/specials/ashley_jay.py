"""Ashley Jay's special."""

from buttonmen.specials.base import Special

_FALLBACK_RECIPE = "(Y) (Y) (Y) (Y)"

ASHLEY_JAY = Special(
    "ashley-jay",
    "Plays with a copy of the opponent's recipe, with each die of a fixed size one size smaller. "
    f"Against another button that copies, she plays {_FALLBACK_RECIPE}.",
    rulings=(
        "A die shrinks as a Weak die does, so a d1 stays a d1, and it keeps its skills.",
        "Each part of a twin shrinks, unless the twin has a swing letter. A Wildcard is unchanged.",
    ),
    copies=True,
    shrinks_copy=True,
    fallback_recipe=_FALLBACK_RECIPE,
    is_extra=True,
)
