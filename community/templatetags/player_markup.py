"""Template filters that show players' text, and link to buttons by name."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from community import player_markup
from games.models import ButtonCopy

register = template.Library()

register.filter("markup", player_markup.render)
register.filter("inline_markup", player_markup.render_inline)
register.filter("plain_text", player_markup.plain_text)
register.filter("plain_inline_text", player_markup.plain_inline_text)


@register.filter
def button_link(button: ButtonCopy | None) -> str:
    """Return the name of a game's button as a link, which is looked up when it is followed.

    A workshop button's name is not unique, so its link has only its id.
    """
    if button is None:
        return ""
    name = {} if button.is_workshop else {"name": button.name}
    url = reverse("markup:button_named", query={"id": str(button.id), **name})
    return format_html('<a class="button-link" href="{}">{}</a>', url, button.name)
