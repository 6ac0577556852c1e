"""The template filter that renders one entry of a game's log."""

from functools import lru_cache

from django import template
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.web.table.game_log import SENTENCE_CACHE_SIZE, LogEntry, Sentence

register = template.Library()


@register.filter
def written_out(entry: LogEntry) -> SafeString:
    """Render an entry's sentences and time. A template would be slow for twenty on each table."""
    words, at = _render_sentences(tuple(entry.sentences)), entry.made_at
    return format_html('{} <time datetime="{}">{}</time>', words, at.isoformat(), naturaltime(at))


@lru_cache(maxsize=SENTENCE_CACHE_SIZE)
def _render_sentences(sentences: tuple[Sentence, ...]) -> SafeString:
    return render_to_string("games/web/table/_sentences.html", {"sentences": sentences})
