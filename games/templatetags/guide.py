"""Pieces of the catalogue and of the rules pages."""

from django import template

from games.rules.examples import STRIKES, Strike

register = template.Library()

_TABS = {
    "Catalogue": {"buttons": "Buttons", "button_sets": "Sets", "workshop": "Workshop"},
    "Rules": {"how_to_play": "How to play", "rules": "Reference"},
}


@register.inclusion_tag("games/rules/_strike.html")
def strike(example: Strike | str) -> dict[str, Strike]:
    return {"strike": STRIKES[example] if isinstance(example, str) else example}


@register.inclusion_tag("games/tabs.html")
def tabs(section: str, current: str) -> dict[str, object]:
    return {"section": section, "tabs": _TABS[section], "current": current}
