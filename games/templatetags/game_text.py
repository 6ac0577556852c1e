"""Template filters that put a game's terms and handicap into words."""

from django import template

from games import terms_and_seat_names

register = template.Library()
register.filter("terms", terms_and_seat_names.terms_of)
register.filter("handicap", terms_and_seat_names.handicap_of)
