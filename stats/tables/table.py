"""A table of rows and columns, sorted and paged as the URL asks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.http import QueryDict
from django.utils.safestring import SafeString, mark_safe

from stats.tables.columns import Column


class Heading(NamedTuple):
    column: Column
    url: str  # that sorts by it, if one does
    direction: str  # as `aria-sort` says it, if the table is sorted by it


@dataclass
class Table:
    """A table's columns, rows and options. The first text column heads each row."""

    name: str  # unique on its page
    title: str
    columns: Sequence[Column]
    rows: Sequence[Any]
    _: KW_ONLY
    sort: str = ""  # a key, after "-" to descend; without one, rows keep the order they came in
    page_length: int = 50
    prefix: str = ""  # for `sort` and `page` in the URL, where a page has several long tables
    empty: str = "Nothing to count yet."

    @property
    def shown(self) -> list[Column]:
        """Return the columns that appear on the page, and not only in the CSV."""
        return [column for column in self.columns if column.title]

    @property
    def _sortable(self) -> dict[str, Column]:
        """Return the columns that the table can be sorted by, by key."""
        return {column.key: column for column in self.shown if self.sort}

    def _sorting(self, query: QueryDict) -> str:
        """Return the sort key that the query asks for if it is valid, or else the default."""
        asked = query.get(f"{self.prefix}sort", "")
        return asked if asked.removeprefix("-") in self._sortable else self.sort

    def sort_error(self, query: QueryDict) -> str:
        """Return a message if the query asks for an impossible sort, or else ""."""
        asked = query.get(f"{self.prefix}sort", "")
        if not (self.sort and asked) or asked == self._sorting(query):
            return ""
        return f"This table cannot be sorted by “{asked[:40]}”, so it is in its usual order."

    def ordered(self, query: QueryDict) -> Sequence[Any]:
        """Return the rows sorted as the query asks, with empty values last."""
        sorting = self._sorting(query)
        if not sorting:
            return self.rows
        key, descending = sorting.removeprefix("-"), sorting.startswith("-")
        column = self._sortable[key]

        def rank(row: Any) -> Any:
            value = column.order(row, descending) if column.order else column.of(row)
            return value.casefold() if isinstance(value, str) else value

        filled = [row for row in self.rows if column.of(row) is not None]
        blank = [row for row in self.rows if column.of(row) is None]
        return sorted(filled, key=rank, reverse=descending) + blank

    def page(self, query: QueryDict) -> "Page[Any]":
        pages = Paginator(self.ordered(query), self.page_length)
        return pages.get_page(query.get(f"{self.prefix}page"))

    def headings(self, query: QueryDict) -> Iterator[Heading]:
        """Yield each shown column's heading, with its sort link and direction."""
        sorting, sortable = self._sorting(query), self._sortable
        for column in self.shown:
            up, down = column.key, f"-{column.key}"
            first, second = (up, down) if column.text else (down, up)
            url = self.url(query, sort=second if sorting == first else first, page=None)
            direction = {up: "ascending", down: "descending"}.get(sorting, "")
            yield Heading(column, url if column.key in sortable else "", direction)

    def body(self, rows: "Page[Any]") -> SafeString:
        """Return the rows as HTML, which a template would take several times as long to do."""
        shown = self.shown
        head = next((column for column in shown if column.text), shown[0])

        def cell(column: Column, row: Any) -> str:
            if column is head:
                return f'<th scope="row">{column.html(row)}</th>'
            return f'<td class="{column.classes}">{column.html(row)}</td>'

        lines = (" ".join(cell(column, row) for column in shown) for row in rows)
        return mark_safe("\n".join(f"<tr>{line}</tr>" for line in lines))

    def url(self, query: QueryDict, **changes: object) -> str:
        """Return a link to this table, with its `sort` or `page` changed."""
        changed = {f"{self.prefix}{key}": value for key, value in changes.items()}
        return f"{_query_string(query, changed)}#{self.name}"

    def csv_url(self, query: QueryDict, bad_filters: Iterable[str] = ()) -> str:
        """Return the link that downloads this table, without the invalid filters."""
        dropped = dict.fromkeys([*bad_filters, f"{self.prefix}page"])
        return _query_string(query, {**dropped, "csv": self.name})


def _query_string(query: QueryDict, changes: Mapping[str, object]) -> str:
    """Return the query string with these changes. A value of None removes its key."""
    changed = query.copy()
    for key, value in changes.items():
        changed.pop(key, None)
        if value is not None:
            changed[key] = str(value)
    return f"?{changed.urlencode()}"
