"""Parse a text into paragraphs of styled spans, and the quotations and lists around them.

Each span carries all its styles, so tags may overlap, cross paragraphs or stay open, and the HTML
is still well formed.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.token import Token

from community.player_markup import inline_rules, sections

MAX_QUOTE_DEPTH = 6  # deeper quotations join the one around them
MAX_MARKDOWN_DEPTH = 8  # deeper marks of lists and quotations are plain text


class Span(NamedTuple):
    kind: str  # text, code, link, mention, dice or position
    text: str
    url: str = ""
    styles: tuple[str, ...] = ()


class Paragraph(NamedTuple):
    kind: str  # paragraph, heading or code
    spans: list[Span]
    is_quoted: bool


class Opening(NamedTuple):
    tag: str  # blockquote, ul, ol or li
    detail: str = ""  # who is quoted, or a list's first number


class Closing(NamedTuple):
    tag: str


Block = Paragraph | Opening | Closing


def parse(text: str) -> list[Block]:
    """Return the text's blocks, in which every opening has its closing."""
    return list(_Reader().blocks(text))


def parse_inline(text: str) -> list[Span]:
    """Return the spans of a text that has no blocks. Its spaces and line breaks are kept."""
    if not inline_rules.has_marks(text):
        return [Span("text", text)]
    return list(_Reader().spans(_MARKDOWN.parseInline(text)[0].children or ()))


class _Reader:
    """Reads one text, and keeps count of the styles and quotations that are open."""

    def __init__(self) -> None:
        self._styles: Counter[str] = Counter()
        self._styles_outside_quotes: list[Counter[str]] = []
        self._markdown_quotes = 0

    def blocks(self, text: str) -> Iterator[Block]:
        outside = self._styles_outside_quotes
        for section in sections.split(text):
            if section.kind == "quote":
                if len(outside) < MAX_QUOTE_DEPTH:
                    yield Opening("blockquote", section.content)
                outside.append(self._styles.copy())
            elif section.kind == "end_quote":
                self._styles = outside.pop()
                if len(outside) < MAX_QUOTE_DEPTH:
                    yield Closing("blockquote")
            elif section.kind == "code":
                yield self._code(section.content)
            elif section.source.strip():
                yield from self._markdown_blocks(section.source)

    def spans(self, tokens: Iterable[Token]) -> Iterator[Span]:
        for token in tokens:
            if token.type.endswith("_open"):
                self._styles[token.tag] += 1
            elif token.type.endswith("_close") and token.tag in self._styles:
                self._styles -= Counter([token.tag])
            elif token.content:
                kind = "text" if token.type == "style_close" else token.type
                url = "" if kind == "text" else token.info
                yield Span(kind, token.content, url, tuple(self._styles))

    def _markdown_blocks(self, source: str) -> Iterator[Block]:
        kind = "paragraph"
        for token in _MARKDOWN.parse(source):
            if token.type in ("paragraph_open", "heading_open"):
                kind = token.type.removesuffix("_open")
            elif token.type == "fence":
                yield self._code(token.content.rstrip("\n"))
            elif token.type == "inline":
                if spans := _trimmed(list(self.spans(token.children or ()))):
                    yield Paragraph(kind, spans, self._is_quoted)
            elif token.tag in ("blockquote", "ul", "ol", "li"):
                self._markdown_quotes += token.nesting * (token.tag == "blockquote")
                first_number = str(token.attrs.get("start", ""))
                yield Opening(token.tag, first_number) if token.nesting > 0 else Closing(token.tag)

    def _code(self, code: str) -> Paragraph:
        return Paragraph("code", [Span("code", code, "", tuple(self._styles))], self._is_quoted)

    @property
    def _is_quoted(self) -> bool:
        return bool(self._styles_outside_quotes or self._markdown_quotes)


def _trimmed(spans: list[Span]) -> list[Span]:
    """Return the spans without the blank space that a tag on a line of its own leaves."""
    shown = [at for at, span in enumerate(spans) if span.text.strip()]
    if not shown:
        return []
    spans = spans[shown[0] : shown[-1] + 1]
    spans[0] = spans[0]._replace(text=spans[0].text.lstrip())
    spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip())
    return spans


def _stop_nesting(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a paragraph if the nesting is deep. At its own limit, the library drops the text."""
    return state.level >= MAX_MARKDOWN_DEPTH and paragraph(state, start, end, silent)


def _end_quotation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """End a quotation at the first line with no ">". Otherwise some texts take quadratic time."""
    return silent


def _build_parser() -> MarkdownIt:
    parser = MarkdownIt("zero")
    parser.enable(["blockquote", "list", "fence", "heading", "emphasis", "strikethrough"])
    parser.block.ruler.before("fence", "stop_nesting", _stop_nesting)
    parser.block.ruler.before("fence", "end_quotation", _end_quotation, {"alt": ["blockquote"]})
    parser.inline.ruler.at("text", inline_rules.read_text_or_mark)
    # The library lists its rules at first use, which is not safe in two threads at once.
    parser.parse("*")
    return parser


_MARKDOWN = _build_parser()
