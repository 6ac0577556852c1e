"""A table's column: where its value comes from, and how a page shows it."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from datetime import date
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from accounts.templatetags.portraits import portrait_at


def format_value(value: Any) -> str:
    """Format a date, a number or any other value for a cell."""
    if isinstance(value, date):
        return f"{value.day} {value:%b %Y}"
    return f"{value:,}" if isinstance(value, int) else str(value)


@dataclass(frozen=True)
class Column:
    key: str  # its name in the URL and in the CSV
    title: str = ""  # without one, it is in the CSV only
    value: Callable[[Any], Any] | None = None  # by default, the row's attribute or item `key`
    _: KW_ONLY
    show: Callable[[Any], str] = format_value  # from the value to its text; None is left blank
    link: Callable[[Any], str | None] | None = None  # from the row to a URL
    text: bool = False  # aligned left, and sorted from A to Z at the first click
    wide: bool = False  # left out on a phone
    note: Callable[[Any], str] | None = None  # from the row to what a phone shows under the value
    tag: Callable[[Any], str] | None = None  # from the row to a label after its link, if any
    portrait: Callable[[Any], str] | None = None  # from the row to a portrait's URL, for its link
    in_csv: bool = True
    order: Callable[[Any, bool], Any] | None = None  # a sort key, of (row, descending)

    def of(self, row: Any) -> Any:
        """Return this column's value in the row."""
        if self.value:
            return self.value(row)
        return row[self.key] if isinstance(row, dict) else getattr(row, self.key)

    @property
    def classes(self) -> str:
        return ("text" if self.text else "figure") + " wide" * self.wide

    def html(self, row: Any) -> SafeString:
        """Return the contents of this column's cell in the row."""
        value = self.of(row)
        shown = "" if value is None else self.show(value)
        if shown and self.link and (url := self.link(row)):
            face = portrait_at(self.portrait(row), "tiny") if self.portrait else ""
            link = format_html('<a href="{}">{}{}</a>', url, face, shown)
            tag = self.tag and self.tag(row)
            return format_html('{} <span class="tag">{}</span>', link, tag) if tag else link
        if shown and self.note:
            return format_html('{} <small class="narrow">{}</small>', shown, self.note(row))
        return shown if isinstance(shown, SafeString) else escape(shown)
