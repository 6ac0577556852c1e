from functools import lru_cache

from django import template
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.table.log import REMEMBERED, Entry, Sentence

register = template.Library()


@register.filter
def written_out(entry: Entry) -> SafeString:
    """A table has twenty, and a template would look up seven names for each."""
    words, at = _written_out(tuple(entry.sentences)), entry.made_at
    return format_html('{} <time datetime="{}">{}</time>', words, at.isoformat(), naturaltime(at))


@lru_cache(maxsize=REMEMBERED)
def _written_out(sentences: tuple[Sentence, ...]) -> SafeString:
    return render_to_string("games/table/_sentences.html", {"sentences": sentences})
