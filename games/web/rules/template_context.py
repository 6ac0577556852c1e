"""Context data for the templates of the rules pages."""

from buttonmen import recipes
from buttonmen.catalogue import shipped_sets
from buttonmen.dice import SWING_SIZES
from buttonmen.english import listed
from buttonmen.formats import FORMATS
from buttonmen.formats.duel import MAX_DUEL_ROUNDS, Duel
from buttonmen.formats.unscored import MAX_TURNS_PER_SEAT
from buttonmen.icons.left_off import LEFT_OFF
from buttonmen.order import ALL_SKILLS
from buttonmen.specials import SPECIALS
from buttonmen.specials.base import Special
from games.models import Button
from games.web.rules import examples, topics

SpecialWithButtons = tuple[list[Button], Special]

REFERENCE_CONTEXT: dict[str, object] = {
    "topics": topics,
    "formats": FORMATS,
    "swing_sizes": SWING_SIZES,
    "ignored": listed(skill.name for skill in ALL_SKILLS if not skill.counts_for_initiative),
    "icons_left_off": listed(icon.name for icon in LEFT_OFF),
    "last_round": MAX_DUEL_ROUNDS,
    "recipes": recipes,
}


def specials_with_buttons() -> list[SpecialWithButtons]:
    """Return each button special with the listed buttons that have it.

    A fan button's special is included even if the button has not been imported.
    """
    shipped = {button.special for each in shipped_sets() for button in each.buttons}
    holders = Button.objects.listed().exclude(special="")
    return [
        (buttons, special)
        for special in SPECIALS.values()
        if (buttons := [button for button in holders if button.special == special.key])
        or special.key not in shipped
    ]


def format_page(name: str) -> tuple[str, dict[str, object]]:
    """Return the template and context of the page that teaches a format."""
    context: dict[str, object] = {"formats": FORMATS, "examples": examples}
    if name == Duel.name:
        return "games/web/rules/how_to_play.html", context
    extra = {"format": FORMATS[name], "turns": MAX_TURNS_PER_SEAT}
    return f"games/web/rules/formats/{name}.html", context | extra
