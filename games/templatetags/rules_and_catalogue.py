"""Template tags for the rules and catalogue pages: example attacks, recipes and section tabs."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.web.rules.examples import ATTACK_EXAMPLES, AttackExample

register = template.Library()

_TABS = {
    "Catalogue": {
        "buttons": "Buttons",
        "button_sets": "Sets",
        "shared_buttons": "Shared",
        "workshop": "Workshop",
    },
    "Rules": {"how_to_play": "How to play", "rules": "Reference"},
}


@register.inclusion_tag("games/web/rules/_attack_example.html")
def strike(example: AttackExample | str) -> dict[str, AttackExample]:
    """Render an example attack, given itself or by its key in ATTACK_EXAMPLES."""
    return {"strike": ATTACK_EXAMPLES[example] if isinstance(example, str) else example}


@register.simple_tag
def notation(recipe: str) -> SafeString:
    """Render a recipe so that lines break between its dice, and never within one."""
    dice = format_html_join(" ", "<span>{}</span>", ((die,) for die in recipe.split()))
    return format_html('<code class="notation">{}</code>', dice)


@register.inclusion_tag("games/web/_section_tabs.html")
def tabs(section: str, current: str) -> dict[str, object]:
    """Render a section's tabs, marking the one whose route is `current`."""
    return {"section": section, "tabs": _TABS[section], "current": current}
