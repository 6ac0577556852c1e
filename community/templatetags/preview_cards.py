"""Template tags that word the preview cards of games, challenges and buttons. None runs a query."""

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.text import Truncator

from buttonmen.english import listed_briefly
from community.previews import pictures
from community.watch.rows import WatchRow
from games.models import Button, Game
from games.web.lobby.pending_game_page import PendingGamePage

MAX_DESCRIPTION_LENGTH = 200
DEFAULT_DESCRIPTION = (
    "Button Men is a quick, sharp dice duel. Play the computer or a friend, in one sitting or a "
    "move a day."
)
_CARD = "community/_preview_card.html"

register = template.Library()


@register.simple_tag
def card_details(description: object, picture: str) -> dict[str, object]:
    """Return a card's description as one short line, and the address and size of its picture."""
    line = " ".join(str(description or DEFAULT_DESCRIPTION).split())
    return {
        "description": Truncator(line).chars(MAX_DESCRIPTION_LENGTH),
        "picture": settings.SITE_URL + (picture or reverse("previews:site")),
        "width": pictures.WIDTH,
        "height": pictures.HEIGHT,
    }


@register.inclusion_tag(_CARD)
def button_card(button: Button) -> dict[str, str]:
    origin = f"the set {button.set.name}" if button.set else "the workshop"
    return {
        "title": button.name,
        "description": f"{button.recipe} A Button Men fighter from {origin}. {button.line}",
        "card_picture": reverse("previews:button", args=[button.slug]),
    }


@register.inclusion_tag(_CARD)
def game_card(game: Game) -> dict[str, str]:
    """Return a public game's card, which never gives away the result, or else the site's."""
    if game.is_private:
        return {"title": "A private game"}
    return {
        "title": WatchRow(game).players,
        "description": f"{game}, {game.format.title}. {_buttons_in(game)}",
        "card_picture": reverse("previews:game", args=[game.pk]),
    }


@register.inclusion_tag(_CARD)
def challenge_card(pending: PendingGamePage) -> dict[str, str]:
    game = pending.game
    return {
        "title": pending.headline,
        "description": f"Button Men, {game.format.title}. {pending.length} {_buttons_in(game)}",
        "card_picture": reverse("previews:challenge", args=[pending.key]),
    }


def _buttons_in(game: Game) -> str:
    """Return a sentence that names the buttons which are chosen and not secret, or ""."""
    names = dict.fromkeys(button.name for seat in game.all_seats for button in seat.buttons)
    return f"With {listed_briefly(names)}." if names else ""
