"""Search the rules: topics, chapters, button specials and the formats' pages.

Chapters and pages are searched by the text that their templates render.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from html import unescape

from django.template.loader import render_to_string
from django.urls import reverse

from buttonmen.formats import FORMATS
from buttonmen.formats.duel import Duel
from games.web.rules import template_context, topics
from games.web.rules.template_context import SpecialWithButtons
from games.web.rules.topics import Topic, has_words

_MARKUP = re.compile(r"<nav\b.*?</nav>|<[^>]*>", re.DOTALL)


def _visible_text(template: str, values: Mapping[str, object]) -> str:
    """Render the template, and return its text without tags or navigation."""
    return unescape(_MARKUP.sub(" ", render_to_string(template, values)))


@dataclass(frozen=True)
class Chapter:
    """A section of the rules reference."""

    slug: str
    title: str
    # If True, only the title is searched, since each entry is searched separately.
    has_entries: bool = False
    topics: tuple[Topic, ...] = ()

    @property
    def template(self) -> str:
        return f"games/web/rules/chapters/{self.slug}.html"

    @cached_property
    def words(self) -> str:
        """Return the text to search."""
        return (
            self.title
            if self.has_entries
            else _visible_text(self.template, template_context.REFERENCE_CONTEXT)
        )


@dataclass(frozen=True)
class FormatPage:
    """The page that teaches a format."""

    name: str

    @property
    def title(self) -> str:
        return "How to play" if self.name == Duel.name else FORMATS[self.name].title

    @property
    def address(self) -> str:
        if self.name == Duel.name:
            return reverse("how_to_play")
        return reverse("format_rules", args=[self.name])

    @cached_property
    def words(self) -> str:
        """Return the text to search."""
        template, values = template_context.format_page(self.name)
        content = _visible_text(template, values | {"frame": "games/web/rules/_content_only.html"})
        return f"{self.name} {content}"


_SPECIALS = Chapter("specials", "Button specials", has_entries=True)
CHAPTERS = (
    Chapter("round", "A round"),
    Chapter("initiative", "Initiative and ties"),
    Chapter("scoring", "Scoring"),
    Chapter("swing-letters", "Swing letters"),
    Chapter("recipes", "Recipes"),
    Chapter("formats", "Formats"),
    Chapter("skills", "Skills", has_entries=True, topics=topics.SKILLS),
    Chapter("dice", "Kinds of dice", has_entries=True, topics=topics.KINDS_OF_DICE),
    Chapter("house-rules", "House rules", has_entries=True, topics=topics.HOUSE_RULES),
    _SPECIALS,
    Chapter("icons", "Icons", has_entries=True, topics=topics.ICONS),
)
_PAGES = tuple(map(FormatPage, FORMATS))


@dataclass(frozen=True)
class SearchResults:
    """The matches, in display order and without duplicates. `named` match by name or code."""

    named: list[Topic]
    chapters: list[Chapter]
    topics: list[Topic]
    specials: list[SpecialWithButtons]
    pages: list[FormatPage]

    @property
    def count(self) -> int:
        return len([*self.named, *self.chapters, *self.topics, *self.specials, *self.pages])


def search(text: str, specials: list[SpecialWithButtons]) -> SearchResults:
    """Return everything that has each word of `text`. A single letter matches only a code."""
    named = [topic for topic in topics.ALL if topic.is_called(text) or topic.code == text]
    if len(text) == 1:  # nearly everything has any one letter somewhere in its text
        return SearchResults(named, [], [], [], [])
    chapters = [
        chapter
        for chapter in CHAPTERS
        if has_words(chapter.words, text) and not set(chapter.topics) & set(named)
    ]
    chapters.sort(key=lambda chapter: not has_words(chapter.title, text))
    shown = {*named, *(topic for chapter in chapters for topic in chapter.topics)}
    others = [topic for topic in topics.ALL if topic not in shown and topic.mentions(text)]
    matching_specials = [
        (buttons, special)
        for buttons, special in ([] if _SPECIALS in chapters else specials)
        if has_words(
            " ".join([special.title, special.help, *special.rulings, *map(str, buttons)]), text
        )
    ]
    pages = [page for page in _PAGES if has_words(page.words, text)]
    return SearchResults(named, chapters, others, matching_specials, pages)
