"""The one renderer of players' text. It makes no query, and its result is the same for everyone.

`sections` splits a text at its quotations and code, `inline_rules` finds the marks in a line,
`blocks` turns both into paragraphs, and `html` writes those out.
"""

import zlib
from collections.abc import Iterator
from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe

from community.player_markup import blocks, html, links, sections
from community.player_markup.blocks import Paragraph, Span

HIDDEN_SPOILER = "(spoiler)"


def render(text: str) -> SafeString:
    """Return the text as HTML, with its formatting and links."""
    written = zlib.decompress(_compressed_html(text)).decode()
    return mark_safe(written and f'<div class="markup">{written}</div>')


def render_inline(text: str) -> SafeString:
    """Return HTML that fits inside a paragraph, as for chat. It has no lists and draws no dice."""
    return mark_safe(html.write_spans(blocks.parse_inline(text)))


def plain_text(text: str) -> str:
    """Return the text without its markup or spoilers, for a notice or a preview.

    Quotations are left out too, unless there is nothing else.
    """
    paragraphs = _paragraphs(text)
    own = [each for each in paragraphs if not each.is_quoted]
    return "\n".join("".join(_words(each.spans)) for each in own or paragraphs)


def plain_inline_text(text: str) -> str:
    """Return what `render_inline` shows, without its markup or spoilers."""
    return "".join(_words(blocks.parse_inline(text)))


def mentioned_names(text: str) -> list[str]:
    """Return the names after an @, once each, outside quotations and code."""
    names: dict[str, str] = {}
    for paragraph in _paragraphs(text):
        for span in paragraph.spans:
            if span.kind == "mention" and not paragraph.is_quoted:
                names.setdefault(span.text.lower(), span.text.removeprefix("@"))
    return list(names.values())


def count_addresses(text: str) -> int:
    """Return how many links to other sites the text has."""
    return sum(links.is_external(span.url) for each in _paragraphs(text) for span in each.spans)


def quoted(text: str, author: str) -> str:
    """Return markup that quotes the text, without the quotations that it holds itself."""
    return f"[quote={author}]\n{sections.without_quotations(text)}\n[/quote]\n\n"


@lru_cache(maxsize=256)
def _compressed_html(text: str) -> bytes:
    """Return the HTML. A text of nothing but marks is slow to parse, and large to keep."""
    return zlib.compress(html.write_blocks(blocks.parse(text)).encode(errors="replace"), level=1)


def _paragraphs(text: str) -> list[Paragraph]:
    return [block for block in blocks.parse(text) if isinstance(block, Paragraph)]


def _words(spans: list[Span]) -> Iterator[str]:
    was_hidden = False
    for span in spans:
        is_hidden = "spoiler" in span.styles
        if not (is_hidden and was_hidden):
            yield HIDDEN_SPOILER if is_hidden else span.text
        was_hidden = is_hidden
