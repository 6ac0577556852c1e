"""What a recipe needs of the rules, even one that they cannot play yet."""

import re

from buttonmen import order
from buttonmen.english import listed
from buttonmen.errors import RecipeError
from buttonmen.recipes import parse_recipe
from buttonmen.skills.awaited import AWAITED
from buttonmen.specials import SPECIALS

# A size or a worth is matched whole, so that the swing letter in (X) is not taken for a code.
_TOKEN = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|.")


def skill_names(recipe: str) -> list[str]:
    """Its skills, awaited or not. Plasma counts, and so does all that is inside the braces."""
    names = {code: skill.name for code, skill in order.SKILLS.items()}
    names |= {"{": order.PLASMA.name, **AWAITED}
    return sorted({names[piece] for piece in _TOKEN.findall(recipe) if piece in names})


def awaited_skills(recipe: str) -> list[str]:
    return sorted({AWAITED[piece] for piece in _TOKEN.findall(recipe) if piece in AWAITED})


def without_awaited_skills(recipe: str) -> str:
    return "".join(piece for piece in _TOKEN.findall(recipe) if piece not in AWAITED)


def makes_recipe(special: str) -> bool:
    return special in SPECIALS and SPECIALS[special].makes_recipe


def waits_for(recipe: str, special: str = "", awaited_special: str = "") -> str:
    """The words that follow "It waits for", or nothing if such a button can be played."""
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
