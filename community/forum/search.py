"""Find the posts that a viewer may read, by their words and author."""

import re
from typing import NamedTuple

from accounts.models import Player
from community import player_markup
from community.forum import search_index, visibility
from community.forum.search_words import words_of
from community.models.forum import Post
from games.errors import Refused
from games.player_text import check_text

MAX_QUERY_LENGTH, MAX_QUERY_WORDS = 200, 12
MAX_ID = 2**53 - 1
CANDIDATES = 500  # read from the index at once, since the viewer may be unable to read some
EXCERPT_LENGTH, LEAD_LENGTH = 240, 60

_WORD = re.compile(r"([^\W_]+)")


class Found(NamedTuple):
    posts: list[Post]  # newest first
    older: int | None  # the `before` that finds more, if there may be any


def find_posts(
    viewer: visibility.Viewer, query: str, author: Player | None, before: int | None, limit: int
) -> Found:
    """Return the newest posts with every word of the query, or raise `Refused`."""
    check_text(query, MAX_QUERY_LENGTH, "A search")
    words = words_of(query)
    if len(words) > MAX_QUERY_WORDS:
        raise Refused(f"A search can have {MAX_QUERY_WORDS} words, and this has {len(words)}.")
    if not (words or author):
        return Found([], None)
    author_id = author.pk if author else None
    ids = search_index.newest_matches(words, author_id, before or MAX_ID, CANDIDATES)
    readable = visibility.readable_posts(viewer).filter(pk__in=ids).order_by("-pk")
    shown = list(readable.values_list("pk", flat=True)[: limit + 1])
    posts = Post.objects.filter(pk__in=shown[:limit]).select_related("author", "thread__button")
    older = shown[limit - 1] if len(shown) > limit else ids[-1] if len(ids) == CANDIDATES else None
    return Found(list(posts.order_by("-pk")), older)


def author_named(name: str) -> Player | None:
    """Return the player with this name, or None for no name. Raise `Refused` for any other."""
    author = Player.objects.on_record_as(name.removeprefix("@"))
    if name and not author:
        raise Refused("No player has that name.")
    return author


def excerpt(text: str, query: str) -> list[tuple[str, bool]]:
    """Return some words from near the first match, in pieces that each say whether they match."""
    wanted = set(words_of(query))

    def matches(piece: str) -> bool:
        return not wanted.isdisjoint(words_of(piece))

    plain = " ".join(player_markup.plain_text(text).split())
    first = next((word.start() for word in _WORD.finditer(plain) if matches(word[0])), 0)
    start = plain.find(" ", first - LEAD_LENGTH, first) + 1 if first > LEAD_LENGTH else 0
    start = start or max(first - LEAD_LENGTH, 0)
    end = start + EXCERPT_LENGTH
    shown = f"{'…' * bool(start)}{plain[start:end]}{'…' * (end < len(plain))}"
    return [(piece, matches(piece)) for piece in _WORD.split(shown) if piece]
