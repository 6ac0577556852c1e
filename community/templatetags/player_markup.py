"""Template filters that show players' text, and link to buttons by name."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from community import player_markup
from games.models import ButtonCopy
from games.models.games import Viewer

register = template.Library()

register.filter("markup", player_markup.render)
register.filter("inline_markup", player_markup.render_inline)
register.filter("plain_text", player_markup.plain_text)
register.filter("plain_inline_text", player_markup.plain_inline_text)


@register.filter
def button_link(button: ButtonCopy | None, viewer: Viewer) -> str:
    """Return the name of a game's button, as a link if the viewer is known to have its page.

    A game does not record how a workshop button is shared, so only its author gets that link.
    """
    if button is None:
        return ""
    if button.is_workshop and not (viewer and viewer.pk and viewer.pk == button.author):
        return button.name
    url = reverse("markup:button_named", query={"id": button.id, "name": button.name})
    return format_html('<a class="button-link" href="{}">{}</a>', url, button.name)
