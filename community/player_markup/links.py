"""Where the links in a text lead. Nothing is looked up until somebody follows one."""

import re
import threading
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from linkify_it import LinkifyIt  # type: ignore[import-untyped]
from markdown_it.common.normalize_url import normalizeLink

MAX_ADDRESS_LENGTH = 2000

_NUMBER = re.compile(r"#?([1-9][0-9]{0,8})")
_TWO_NUMBERS = re.compile(r"#?([1-9][0-9]{0,8}) ?[,/ ] ?([0-9]{1,9})")
_REPLAY_PATH = re.compile(r"/games/([1-9][0-9]{0,8})/replay/([0-9]{1,9})/?")
_PLAYER_NAME = re.compile(r"[A-Za-z0-9_ -]{1,25}")
_LINKIFY_LOCK = threading.Lock()  # a `LinkifyIt` keeps its last match in itself


class Link(NamedTuple):
    text: str
    url: str


def is_external(url: str) -> bool:
    """Return True if the address is on another site."""
    return bool(url) and not f"{url}/".startswith(("/", f"{settings.SITE_URL}/"))


def address_at_start(word: str) -> Link | None:
    """Return the web address that a word begins with, without the punctuation after it."""
    if len(word) > MAX_ADDRESS_LENGTH:
        return None
    scheme = "https://" if word.lower().startswith("www.") else ""
    with _LINKIFY_LOCK:
        found = _linkify().match_at_start(scheme + word)
    if not found:
        return None
    typed = word[: found.last_index - len(scheme)].rstrip("*~")
    return Link(typed, normalizeLink(scheme + typed)) if typed else None


def labelled(label: str, address: str) -> Link:
    """Return a Markdown link. A label that looks like an address gives way to the real one."""
    url = normalizeLink(address)
    is_misleading = is_external(url) and ("://" in label or "www." in label.lower())
    return Link(url if is_misleading or not label.strip() else label, url)


def of_tag(name: str, value: str) -> Link | None:
    """Return the link for a tag such as [game=4], or None if its value makes no sense."""
    if name in ("button", "set") and value.isprintable() and value:
        return Link(value, reverse(f"markup:{name}_named", query={"name": value}))
    if name == "player" and _PLAYER_NAME.fullmatch(value):
        return Link(value, reverse("stats:player", args=[value]))
    if name == "game" and (number := _NUMBER.fullmatch(value)):
        return Link(f"Game {number[1]}", reverse("game", args=[number[1]]))
    if name in ("tourn", "tournament") and (number := _NUMBER.fullmatch(value)):
        return Link(f"Tournament {number[1]}", reverse("tournaments:event", args=[number[1]]))
    if name == "forum" and (number := _NUMBER.fullmatch(value)):
        return Link(f"Thread {number[1]}", reverse("forum:thread", args=[number[1]]))
    if name == "forum" and (numbers := _TWO_NUMBERS.fullmatch(value)):
        thread, post = numbers.groups()
        return Link(f"Thread {thread}, post {post}", reverse("forum:post", args=[thread, post]))
    if name == "position" and (numbers := _TWO_NUMBERS.fullmatch(value)):
        return _position(numbers)
    return None


def position_at(url: str) -> Link | None:
    """Return the link to a position, if this is the address of a move in one of our replays."""
    numbers = _REPLAY_PATH.fullmatch(url.removeprefix(settings.SITE_URL))
    return _position(numbers) if numbers else None


def _position(numbers: re.Match[str]) -> Link:
    game, move = map(int, numbers.groups())
    return Link(f"Game {game}, move {move}", reverse("replay", args=[game, move]))


@cache
def _linkify() -> LinkifyIt:
    return LinkifyIt()
