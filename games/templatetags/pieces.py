from collections.abc import Mapping

from django import template

from buttonmen import parse_recipe
from buttonmen.dice import Die, DieRecipe, Recipe
from games.art.badges import Badge
from games.art.faces import Face, face_of, trophy
from games.models import ButtonCopy

register = template.Library()


@register.inclusion_tag("games/pieces/badge.html")
def badge(button: ButtonCopy | None, small: bool = False) -> dict[str, object]:
    """A button not yet chosen is drawn as a blank."""
    drawn = Badge(button.name, button.set, button.recipe) if button else None
    return {"badge": drawn, "small": small}


@register.inclusion_tag("games/pieces/die.html")
def die(piece: Die | DieRecipe, rolled: bool = True) -> dict[str, Face]:
    return {"face": face_of(piece, rolled)}


@register.inclusion_tag("games/pieces/die.html")
def captured_die(piece: Die) -> dict[str, Face]:
    return {"face": trophy(piece)}


@register.filter
def at(mapping: Mapping[int, str], key: int) -> str:
    return mapping.get(key, "")


@register.filter
def recipe_dice(recipe: str) -> Recipe:
    return parse_recipe(recipe) if recipe else ()
