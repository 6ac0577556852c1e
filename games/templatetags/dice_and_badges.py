"""Template tags that draw dice and buttons' badges, and filters for the table's dice."""

from collections.abc import Mapping
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from buttonmen import parse_recipe
from buttonmen.dice import Die, DieRecipe, Recipe
from buttonmen.narration.dice import shape_name
from games.catalogue.art.badges import Badge
from games.catalogue.art.die_faces import captured_face, face_of
from games.models import ButtonCopy
from games.web.table.phase_controls import QuestionControls
from games.web.table.seat_panel import SeatPanel
from games.web.table.turn_controls import TurnControls

register = template.Library()


@register.simple_tag
def badge(button: ButtonCopy | None, small: bool = False) -> SafeString:
    """Render a button's badge, or a blank badge if none is chosen yet."""
    if button is None:
        return _render_badge(None, small)
    url = button.illustration and reverse("badge_picture", args=[button.id, button.illustration])
    return _render_badge(Badge(button.name, button.set, button.recipe, button.portrait, url), small)


@lru_cache(maxsize=1024)
def _render_badge(shown: Badge | None, small: bool) -> SafeString:
    context = {"badge": shown, "small": small}
    return render_to_string("games/web/dice_and_badges/badge.html", context)


@register.simple_tag
def die(piece: Die | DieRecipe, rolled: bool = True) -> SafeString:
    """Render a die, with its value if `rolled` and otherwise its size."""
    return _render_die(piece, rolled)


@lru_cache(maxsize=2048)
def _render_die(piece: Die | DieRecipe, rolled: bool) -> SafeString:
    """Render a die through a cache, since the same few dice make up most of every table page."""
    return render_to_string("games/web/dice_and_badges/die.html", {"face": face_of(piece, rolled)})


@register.simple_tag
def captured_die(piece: Die) -> SafeString:
    """Render a die for the pile of captured dice."""
    return _render_captured_die(piece)


@lru_cache(maxsize=1024)
def _render_captured_die(piece: Die) -> SafeString:
    return render_to_string("games/web/dice_and_badges/die.html", {"face": captured_face(piece)})


register.filter(shape_name)


@register.filter
def picks_from(decision: object, seat: int) -> str:
    """Return the form field that this seat's dice belong to: "attackers", "targets" or ""."""
    if not isinstance(decision, TurnControls):
        return ""
    if seat == decision.number and not decision.can_only_pass:
        return "attackers"
    return "targets" if seat in decision.buttons_by_target_seat else ""


@register.filter
def offers_row(decision: object, panel: SeatPanel) -> bool:
    """Return True if a question draws all of this seat's dice as its options."""
    if not isinstance(decision, QuestionControls):
        return False
    return decision.offers_row(panel.seat.number, panel.dice)


@register.filter
def at(mapping: Mapping[int, str], key: int) -> str:
    """Return the mapping's value for `key`, or ""."""
    return mapping.get(key, "")


@register.filter
def key_for(keys: str, place: str) -> str:
    """Return the keyboard shortcut for the die at `place`, or "" if `keys` has run out."""
    return keys[int(place) : int(place) + 1]


@register.filter
def recipe_dice(recipe: str) -> Recipe:
    """Parse a recipe into its dice."""
    return parse_recipe(recipe) if recipe else ()
