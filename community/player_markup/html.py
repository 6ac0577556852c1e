"""Write parsed text as HTML. Every character that a player typed is escaped here."""

from collections.abc import Iterable
from html import escape

from buttonmen import RecipeError, parse_recipe
from community.player_markup import links
from community.player_markup.blocks import Block, Closing, Opening, Span
from games.templatetags.dice_and_badges import die

MAX_DRAWINGS = 20  # in one text. Later recipes are code, and later positions are links.

_SPOILER = '<span class="spoiler" tabindex="0"><span class="unseen">Spoiler: </span><span>'
_PARAGRAPHS = {
    "paragraph": "<p>{}</p>",
    "heading": '<p class="subhead poster">{}</p>',
    "code": "<pre>{}</pre>",
}


def write_blocks(blocks: Iterable[Block]) -> str:
    """Return the HTML of a whole text."""
    writer, parts = _SpanWriter(MAX_DRAWINGS, line_break="<br>"), []
    for block in blocks:
        if isinstance(block, Opening):
            parts.append(_opening(block))
        elif isinstance(block, Closing):
            parts.append(f"</{block.tag}>")
        else:
            parts.append(_PARAGRAPHS[block.kind].format(writer.write(block.spans)))
    return "".join(parts)


def write_spans(spans: Iterable[Span]) -> str:
    """Return the HTML of a text that has no blocks."""
    return _SpanWriter(drawings=0, line_break="\n").write(spans)


def _opening(block: Opening) -> str:
    if not block.detail:
        return f"<{block.tag}>"
    if block.tag == "ol":
        return f'<ol start="{escape(block.detail)}">'
    return f'<blockquote><p class="quoted-name"><bdi>{escape(block.detail)}</bdi> wrote:</p>'


class _SpanWriter:
    def __init__(self, drawings: int, line_break: str) -> None:
        self._drawings_left = drawings
        self._line_break = line_break

    def write(self, spans: Iterable[Span]) -> str:
        parts: list[str] = []
        styles: tuple[str, ...] = ()
        for span in spans:
            parts += [_change_styles(styles, span.styles), self._content(span)]
            styles = span.styles
        return "".join(parts) + _change_styles(styles, ())

    def _content(self, span: Span) -> str:
        if span.kind == "text":
            return escape(span.text).replace("\n", self._line_break)
        if span.kind in ("dice", "position") and self._drawings_left:
            self._drawings_left -= 1
            if span.kind == "dice":
                return _dice(span.text)
            return f"<replay-position>{_link(span)}</replay-position>"
        return _link(span) if span.url else _code(span.text)


def _change_styles(old: tuple[str, ...], new: tuple[str, ...]) -> str:
    """Return the tags that end the old styles and begin the new."""
    if old == new:
        return ""
    kept = max(count for count in range(len(old) + 1) if old[:count] == new[:count])
    ends = ("</span></span>" if each == "spoiler" else f"</{each}>" for each in old[kept:][::-1])
    starts = (_SPOILER if each == "spoiler" else f"<{each}>" for each in new[kept:])
    return "".join([*ends, *starts])


def _link(span: Span) -> str:
    rel = ' rel="nofollow ugc noreferrer"' if links.is_external(span.url) else ""
    return f'<a href="{escape(span.url)}"{rel}>{escape(span.text)}</a>'


def _code(text: str) -> str:
    return f"<code>{escape(text)}</code>"


def _dice(recipe: str) -> str:
    try:
        drawn = "".join(die(each).strip() for each in parse_recipe(recipe))
    except RecipeError as error:
        return f'{_code(recipe)} <span class="faded">({escape(str(error))})</span>'
    return f'<span class="dice" role="group" aria-label="{escape(recipe)}">{drawn}</span>'
