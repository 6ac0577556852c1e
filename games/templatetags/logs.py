from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.table.log import REMEMBERED, Sentence

register = template.Library()


@register.filter
def written_out(sentences: Sequence[Sentence]) -> SafeString:
    return _written_out(tuple(sentences))


@lru_cache(maxsize=REMEMBERED)
def _written_out(sentences: tuple[Sentence, ...]) -> SafeString:
    return render_to_string("games/table/_sentences.html", {"sentences": sentences})
