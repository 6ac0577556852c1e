"""Our rule for markdown-it's inline parser: tags, addresses, mentions, code and dice.

It also reads the plain text between marks, so the library's own rules see only the stars and
tildes that it leaves them. That is why an underscore, or the star of `*(8)`, is never emphasis.
"""

import re

from markdown_it.rules_inline import StateInline

from community.player_markup import links, patterns

STYLE_TAGS = {
    "b": "strong",
    "i": "em",
    "u": "u",
    "s": "s",
    "spoiler": "spoiler",
    "quote": "q",  # in chat. Elsewhere `sections` has taken these two already.
    "code": "code",
}
_LINK_TAGS = ("game", "player", "button", "set", "tournament", "tourn", "position", "forum")

_MARKS = {
    "escape": patterns.ESCAPE,
    "code": patterns.CODE_SPAN,
    "link": r"!?\[(?P<label>[^\[\]\n]{0,200})\]"
    r"\((?P<target>(?:(?i:(?a:https?://|mailto:))|/(?![/\\]))(?:[^\s()\[]|\([^\s()\[]{0,200}\)){0,2000})\)",
    "dice": r"(?i:\[dice(?:\](?P<between>[^\n]{1,200}?)\[/dice\]"
    r"|=(?P<recipe>(?:[^\[\]\n]|\[[0-9]{1,2}\]){1,200})\]))",
    "forum": r"(?i:\[forum=(?P<place>[0-9, ]{1,20})\](?P<words>[^\[\]\n]{0,200})\[/forum\])",
    "tag": patterns.tag("|".join([*STYLE_TAGS, *_LINK_TAGS])),
    "address": r"(?<![A-Za-z0-9@./-])(?i:(?a:https?://|www\.))[^\s<>\[\]`]++",
    "mention": r"(?<![A-Za-z0-9_@/])@[A-Za-z0-9_-]{1,25}+(?![\w-])" rf"(?!{patterns.REST_OF_DIE})",
    "number": r"(?<![A-Za-z0-9_&#/])#[1-9][0-9]{0,8}+(?!\w)",
    # A star that begins a die, or multiplies, is plain text.
    "star": rf"\*(?={patterns.REST_OF_DIE})|(?<=[A-Za-z0-9)])\*(?=[A-Za-z0-9(])",
    "emphasis": r"\*|~~",
}
_MARK = re.compile(
    r"(?=[\[\\`!@#*~hHwW])(?:{})".format(
        "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _MARKS.items())
    )
)


def has_marks(text: str) -> bool:
    """Return False if the inline parser would find only plain text."""
    return _MARK.search(text) is not None


def read_text_or_mark(state: StateInline, silent: bool) -> bool:
    """Read up to the next mark, or read that mark. Return False to leave emphasis to the library.

    `silent` is for the library's rule for links, which is switched off.
    """
    match = _MARK.search(state.src, state.pos)
    start = match.start() if match else state.posMax
    if match is None or start > state.pos:
        _push(state, "text", state.src[state.pos : start])
        state.pos = start
    elif match.lastgroup == "emphasis":
        return False
    elif match.lastgroup == "address":
        state.pos += _read_address(state, match)
    else:
        _read_mark(state, match)
        state.pos = match.end()
    return True


def _read_address(state: StateInline, match: re.Match[str]) -> int:
    """Read an address, and return its length. A replay's, alone on its line, is a position."""
    link = links.address_at_start(match[0])
    if link is None:
        _push(state, "text", match[0])
        return len(match[0])
    start, end = match.start(), match.start() + len(link.text)
    is_alone = not (state.src[max(start - 1, 0) : start] + state.src[end : end + 1]).strip("\n")
    if is_alone and (position := links.position_at(link.url)):
        _push(state, "position", *position)
    else:
        _push(state, "link", link.text if link.text.isprintable() else link.url, link.url)
    return len(link.text)


def _read_mark(state: StateInline, match: re.Match[str]) -> None:
    typed = match[0]
    match match.lastgroup:
        case "escape":
            _push(state, "text", typed[1])
        case "code":
            _push(state, "code", match["doubled"] or match["ticked"] or match["tagged"] or "")
        case "link":
            _push(state, "link", *links.labelled(match["label"], match["target"]))
        case "dice":
            _push(state, "dice", patterns.tag_value(match["between"] or match["recipe"]))
        case "forum" if link := links.of_tag("forum", match["place"].strip()):
            _push(state, "link", match["words"].strip() or link.text, link.url)
        case "tag":
            _read_tag(state, match)
        case "mention" if link := links.of_tag("player", typed[1:]):
            _push(state, "mention", typed, link.url)
        case "number" if link := links.of_tag("game", typed):
            _push(state, "link", typed, link.url)
        case _:
            _push(state, "text", typed)


def _read_tag(state: StateInline, match: re.Match[str]) -> None:
    name, value = match["name"].lower(), patterns.tag_value(match["value"])
    if name in STYLE_TAGS and (name == "quote" or not value):
        if value:
            _push(state, "text", f"{value}: ")
        token = state.push("style_close" if match["slash"] else "style_open", STYLE_TAGS[name], 0)
        token.content = match[0]
    elif not match["slash"] and (link := links.of_tag(name, value)):
        _push(state, "position" if name == "position" else "link", *link)
    else:
        _push(state, "text", match[0])


def _push(state: StateInline, kind: str, text: str, url: str = "") -> None:
    token = state.push(kind, "", 0)
    token.content, token.info = text, url
