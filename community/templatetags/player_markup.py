"""Template filters that show players' text."""

from django import template

from community import player_markup

register = template.Library()

register.filter("markup", player_markup.render)
register.filter("inline_markup", player_markup.render_inline)
register.filter("plain_text", player_markup.plain_text)
register.filter("plain_inline_text", player_markup.plain_inline_text)
