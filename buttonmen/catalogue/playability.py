"""Which skills a recipe uses, and whether the rules can play it yet."""

import re

from buttonmen import order
from buttonmen.english import listed
from buttonmen.errors import RecipeError
from buttonmen.recipes import parse_recipe
from buttonmen.skills.unimplemented import UNIMPLEMENTED_SKILLS
from buttonmen.specials import SPECIALS

# A size or a worth is matched whole, so that the swing letter in (X) is not taken for a code.
_TOKEN = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|.")


def skill_names(recipe: str) -> list[str]:
    """Return the names of the recipe's skills, implemented or not.

    Plasma counts, and so does every skill inside its braces.
    """
    names = {code: skill.name for code, skill in order.SKILLS.items()}
    names |= {"{": order.PLASMA.name, **UNIMPLEMENTED_SKILLS}
    return sorted({names[piece] for piece in _TOKEN.findall(recipe) if piece in names})


def awaited_skills(recipe: str) -> list[str]:
    """Return the names of the recipe's skills that are not implemented."""
    return sorted(
        {
            UNIMPLEMENTED_SKILLS[piece]
            for piece in _TOKEN.findall(recipe)
            if piece in UNIMPLEMENTED_SKILLS
        }
    )


def without_awaited_skills(recipe: str) -> str:
    """Return the recipe without the codes of skills that are not implemented."""
    return "".join(piece for piece in _TOKEN.findall(recipe) if piece not in UNIMPLEMENTED_SKILLS)


def makes_recipe(special: str) -> bool:
    """Return True if the special with this key generates or copies its button's recipe."""
    return special in SPECIALS and SPECIALS[special].makes_recipe


def waits_for(recipe: str, special: str = "", awaited_special: str = "") -> str:
    """Return the words that follow "It waits for", or "" if such a button can be played."""
    wants = []
    if skills := awaited_skills(recipe):
        wants.append(f"the {listed(skills)} skill{'s' * (len(skills) > 1)}")
    if awaited_special:
        wants.append(f"its special ({awaited_special})")
    if not wants and not makes_recipe(special):
        try:
            parse_recipe(recipe)
        except RecipeError as error:
            return f"a recipe that the rules allow ({str(error).rstrip('.')})"
    return " and ".join(wants)
