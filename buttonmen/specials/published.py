"""The specials printed on published buttons."""

from collections.abc import Mapping

from buttonmen.dice import DieRecipe, Row
from buttonmen.specials.base import Special

ECHO_FALLBACK_RECIPE = "(4) (4) (10) (12) (X)"


def _require_distinct_swings(swing: Mapping[str, int], dice: Row) -> str | None:
    """Return a refusal if two swing letters have the same size, or else None."""
    if len(set(swing.values())) < len(swing):
        return "This button must give each of its swing letters a different size."
    return None


def _require_distinct_sizes(swing: Mapping[str, int], dice: Row) -> str | None:
    """Return a refusal if a swing letter has the size of another letter or non-swing die."""
    taken = {die.size for die in dice if not die.letter}
    for letter, size in swing.items():
        if size in taken:
            return (
                f"This button already has a die of {size} sides, so {letter} must be another size."
            )
    return _require_distinct_swings(swing, dice)


def _refuse_v_to_z_swing(die: DieRecipe) -> str | None:
    """Return a refusal if the Auxiliary die is a single V to Z swing die, or else None."""
    if die.halves in [(letter,) for letter in "VWXYZ"]:
        return f"This button must decline an Auxiliary {die.letter} swing die."
    return None


PUBLISHED = (
    Special("bruno", "Against Pappy, he adds an (X) for the game.", adds={"pappy": "(X)"}),
    Special("pappy", "Against Bruno, he adds a B(X) for the game.", adds={"bruno": "B(X)"}),
    Special(
        "echo",
        "Plays with a copy of the opponent's recipe, and makes its own choices. "
        f"Against another button that copies, it plays {ECHO_FALLBACK_RECIPE}.",
        copies=True,
        fallback_recipe=ECHO_FALLBACK_RECIPE,
    ),
    Special(
        "giant", "Never wins the initiative, except by a toss with another Giant.", moves_last=True
    ),
    Special(
        "different-swings",
        "Its swing letters must all be given different sizes.",
        refuses_sizes=_require_distinct_swings,
    ),
    Special(
        "gordo",
        "No swing letter may have the size of another letter, or of a die that has no letter. "
        "He must decline an Auxiliary die that is a single V, W, X, Y or Z swing die.",
        refuses_sizes=_require_distinct_sizes,
        refuses_die=_refuse_v_to_z_swing,
    ),
    Special(
        "makes-no-skill-attacks",
        "Cannot make Skill attacks, even with one die.",
        never_makes={"Skill": "Your button cannot make Skill attacks."},
    ),
    Special(
        "suffers-no-skill-attacks",
        "Its dice cannot be taken by Skill attacks.",
        never_suffers={"Skill": "That button's dice cannot be taken by Skill attacks."},
    ),
)
