"""What the templates of the rules are filled in with."""

from buttonmen import recipes
from buttonmen.dice import SWING_SIZES
from buttonmen.formats import FORMATS
from buttonmen.formats.brawl import TURNS_A_SEAT
from buttonmen.formats.duel import LAST_ROUND, Duel
from buttonmen.order import ALL_SKILLS
from buttonmen.specials import SPECIALS
from buttonmen.words import listed
from games.models import Button
from games.rules import examples, topics

HeldSpecial = tuple[list[Button], str]  # the buttons that have a special, and its help

REFERENCE: dict[str, object] = {
    "topics": topics,
    "formats": FORMATS,
    "swing_sizes": SWING_SIZES,
    "ignored": listed(skill.name for skill in ALL_SKILLS if not skill.counts_for_initiative),
    "last_round": LAST_ROUND,
    "recipes": recipes,
}


def held_specials() -> list[HeldSpecial]:
    holders = Button.objects.listed().exclude(special="")
    return [
        (buttons, special.help)
        for special in SPECIALS.values()
        if (buttons := [button for button in holders if button.special == special.key])
    ]


def format_page(name: str) -> tuple[str, dict[str, object]]:
    """Return the template and context of the page that teaches a format."""
    context: dict[str, object] = {"formats": FORMATS, "examples": examples}
    if name == Duel.name:
        return "games/rules/how_to_play.html", context
    extra = {"format": FORMATS[name], "turns": TURNS_A_SEAT}
    return f"games/rules/formats/{name}.html", context | extra
