from collections.abc import Mapping
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from buttonmen import parse_recipe
from buttonmen.dice import Die, DieRecipe, Recipe
from buttonmen.narration.dice import shape
from games.art.badges import Badge
from games.art.faces import face_of, trophy
from games.models import ButtonCopy
from games.table.turn import TurnDecision

register = template.Library()


@register.simple_tag
def badge(button: ButtonCopy | None, small: bool = False) -> SafeString:
    """A button not yet chosen is drawn as a blank."""
    return _pinned((button.name, button.set, button.recipe) if button else None, small)


@lru_cache(maxsize=512)
def _pinned(words: tuple[str, str, str] | None, small: bool) -> SafeString:
    context = {"badge": Badge(*words) if words else None, "small": small}
    return render_to_string("games/pieces/badge.html", context)


@register.simple_tag
def die(piece: Die | DieRecipe, rolled: bool = True) -> SafeString:
    return _drawn(piece, rolled)


@lru_cache(maxsize=2048)
def _drawn(piece: Die | DieRecipe, rolled: bool) -> SafeString:
    """Dice are most of a table's page, and the same few come up again and again."""
    return render_to_string("games/pieces/die.html", {"face": face_of(piece, rolled)})


@register.simple_tag
def captured_die(piece: Die) -> SafeString:
    return _drawn_captured(piece)


@lru_cache(maxsize=1024)
def _drawn_captured(piece: Die) -> SafeString:
    return render_to_string("games/pieces/die.html", {"face": trophy(piece)})


register.filter(shape)


@register.filter
def picks_from(decision: object, seat: int) -> str:
    """What this seat's dice may be picked as, if anything."""
    if not isinstance(decision, TurnDecision):
        return ""
    if seat == decision.number and not decision.can_only_pass:
        return "attackers"
    return "targets" if seat in decision.uses else ""


@register.filter
def at(mapping: Mapping[int, str], key: int) -> str:
    return mapping.get(key, "")


@register.filter
def key_for(keys: str, place: str) -> str:
    """Empty past the last key."""
    return keys[int(place) : int(place) + 1]


@register.filter
def recipe_dice(recipe: str) -> Recipe:
    return parse_recipe(recipe) if recipe else ()
