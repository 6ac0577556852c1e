"""Pieces of the catalogue and of the rules pages."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.web.rules.examples import ATTACK_EXAMPLES, AttackExample

register = template.Library()

_TABS = {
    "Catalogue": {"buttons": "Buttons", "button_sets": "Sets", "workshop": "Workshop"},
    "Rules": {"how_to_play": "How to play", "rules": "Reference"},
}


@register.inclusion_tag("games/web/rules/_attack_example.html")
def strike(example: AttackExample | str) -> dict[str, AttackExample]:
    return {"strike": ATTACK_EXAMPLES[example] if isinstance(example, str) else example}


@register.simple_tag
def notation(recipe: str) -> SafeString:
    """A recipe that breaks into lines between its dice, and not within them."""
    dice = format_html_join(" ", "<span>{}</span>", ((die,) for die in recipe.split()))
    return format_html('<code class="notation">{}</code>', dice)


@register.inclusion_tag("games/web/_section_tabs.html")
def tabs(section: str, current: str) -> dict[str, object]:
    return {"section": section, "tabs": _TABS[section], "current": current}
