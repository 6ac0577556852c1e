"""Template filters that put a game's terms and handicap into words."""

from django import template

from games import game_text

register = template.Library()
register.filter("terms", game_text.terms_of)
register.filter("handicap", game_text.handicap_of)
