"""A recipe's dice and the rules topics that apply to them, for a button's page."""

from typing import NamedTuple

from buttonmen import RecipeError, parse_recipe
from buttonmen.catalogue.playability import skill_names
from buttonmen.dice import Recipe
from games.web.rules import topics
from games.web.rules.topics import Topic


class RecipeSummary(NamedTuple):
    dice: Recipe  # empty if the rules cannot parse the recipe yet
    topics: list[Topic]


def summarise_recipe(recipe: str) -> RecipeSummary:
    """Return the recipe's dice, and the topics for its skills and kinds of dice."""
    try:
        dice = parse_recipe(recipe)
    except RecipeError:
        dice = ()
    kinds = {
        topics.SWING: any(die.letter for die in dice),
        topics.OPTION: any(die.options for die in dice),
        topics.TWIN: any(len(die.halves) > 1 for die in dice),
        topics.WILDCARD: any(die.wild for die in dice),
    }
    return RecipeSummary(
        dice, skills_in(recipe) + [kind for kind, is_there in kinds.items() if is_there]
    )


def skills_in(recipe: str) -> list[Topic]:
    """Return the rules topic of each skill that the recipe uses."""
    names = skill_names(recipe)
    return [skill for skill in topics.SKILLS if skill.name in names]
