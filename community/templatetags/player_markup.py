"""Template filters that show players' text."""

from django import template

from community import player_markup

register = template.Library()

register.filter("markup", player_markup.render)
