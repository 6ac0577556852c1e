"""Finding buttons by any part of their name, set, skills or recipe."""

import unicodedata

from django.db.models import Case, F, Q, When

from buttonmen.catalogue import fold
from games.models.buttons import ButtonQuerySet

MAX_SEARCH_LENGTH = 200

_WORKSHOP_FIRST = F("set__folded_name").asc(nulls_first=True)


def by_set(buttons: ButtonQuerySet) -> ButtonQuerySet:
    """Order the buttons by set and then by name, with those of workshops first."""
    return buttons.order_by(_WORKSHOP_FIRST, "folded_name", "pk")


def matching(buttons: ButtonQuerySet, text: str) -> ButtonQuerySet:
    """Keep the buttons that have every word of the text, with the best matches first."""
    whole = fold(text)
    rank = Case(
        When(folded_name=whole, then=0),
        When(folded_name__startswith=whole, then=1),
        When(folded_name__contains=whole, then=2),
        When(recipe__icontains=whole, then=3),
        default=4,
    )
    has_words = (_has_word(word) for word in dict.fromkeys(whole.split()))
    # Among equal matches the catalogue comes first, so that nobody's namesake displaces it.
    in_set = F("set__folded_name").asc(nulls_last=True)
    return buttons.filter(*has_words).order_by(rank, in_set, "folded_name", "pk")


def _has_word(word: str) -> Q:
    letters = unicodedata.normalize("NFKD", word)
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    found = Q()
    for form in {word, plain} - {""}:
        found |= Q(folded_name__contains=form) | Q(set__folded_name__contains=form)
        found |= Q(recipe__icontains=form) | Q(skill_names__icontains=form)
    if plain.isalpha():  # a slug is the name without its accents
        found |= Q(slug__contains=plain) | Q(set__slug__contains=plain)
    return found or Q(folded_name__contains=word)
