"""One description of a table, shown as sortable, paged HTML and downloaded as CSV.

A view puts its tables and charts in the context and returns `respond(...)`. Its template says
`{% table name %}`. The URL holds the rest: `?sort=-games&page=2`, or `?csv=name` to download.
"""

import csv
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import F, QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import render
from django.utils.html import escape, format_html
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString, mark_safe

from stats.rates import FEW_GAMES, Rate, percent

MOST_CSV_ROWS = 10_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def plain(value: Any) -> str:
    if isinstance(value, date):
        return f"{value.day} {value:%b %Y}"
    return f"{value:,}" if isinstance(value, int) else str(value)


@dataclass(frozen=True)
class Column:
    key: str  # its name in the URL and in the CSV
    title: str = ""  # without one, it is in the CSV only
    value: Callable[[Any], Any] | None = None  # by default, the row's attribute or item `key`
    _: KW_ONLY
    show: Callable[[Any], str] = plain  # from the value to what the page says; None is left blank
    link: Callable[[Any], str | None] | None = None  # from the row to an address
    text: bool = False  # aligned left, and sorted from A to Z at the first click
    wide: bool = False  # left out on a phone
    note: Callable[[Any], str] | None = None  # from the row to what a phone shows under the value
    in_csv: bool = True
    sortable: bool = True
    order: Callable[[Any, bool], Any] | None = None  # a list's sort key, of (row, descending)

    def of(self, row: Any) -> Any:
        if self.value:
            return self.value(row)
        return row[self.key] if isinstance(row, dict) else getattr(row, self.key)

    @property
    def classes(self) -> str:
        return ("text" if self.text else "figure") + " wide" * self.wide

    def html(self, row: Any) -> SafeString:
        value = self.of(row)
        shown = "" if value is None else self.show(value)
        if shown and self.link and (address := self.link(row)):
            return format_html('<a href="{}">{}</a>', address, shown)
        if shown and self.note:
            return format_html('{} <small class="narrow">{}</small>', shown, self.note(row))
        return shown if isinstance(shown, SafeString) else escape(shown)


def rate_columns(
    rate: Callable[[Any], Rate] = attrgetter("rate"), unit: str = "games", interval: bool = True
) -> list[Column]:
    """Games, wins and win rate. Rates sort by what is sure, so that 3 from 3 tops no list."""

    def surely(row: Any, descending: bool) -> tuple[bool, float]:
        is_settled, (low, high) = rate(row).games >= FEW_GAMES, rate(row).interval
        return (is_settled, low) if descending else (not is_settled, high)

    return [
        Column(unit, unit.capitalize(), lambda row: rate(row).games),
        Column("wins", "Wins", lambda row: rate(row).wins),
        Column(
            "win_rate",
            "Win rate",
            lambda row: rate(row).share,
            show=percent,
            order=surely,
            note=(lambda row: _span(rate(row))) if interval else None,
        ),
        Column(
            "interval",
            "95% interval" * interval,
            rate,
            show=_whisker,
            wide=True,
            in_csv=False,
            sortable=False,
        ),
        Column("low_95", value=lambda row: rate(row).low),
        Column("high_95", value=lambda row: rate(row).high),
    ]


def _span(rate: Rate) -> str:
    return f"{rate.low * 100:.0f}\N{EN DASH}{rate.high:.0%}"


def _whisker(rate: Rate) -> str:
    if rate.share is None:
        return ""
    low, high = rate.interval
    return mark_safe(  # it holds only numbers
        '<span class="whisker"><svg aria-hidden="true">'
        '<line class="even" x1="50%" x2="50%" y2="100%"/>'
        f'<line class="span" x1="{low:.1%}" x2="{high:.1%}" y1="50%" y2="50%"/>'
        f'<circle cx="{rate.share:.1%}" cy="50%" r="4"/></svg>'
        f"<span>{_span(rate)}</span></span>"
    )


class Heading(NamedTuple):
    column: Column
    address: str  # that sorts by it, if one does
    direction: str  # as `aria-sort` says it, if the table is sorted by it


@dataclass
class Table:
    """The first text column heads each row. A queryset is sorted by the fields its keys name."""

    name: str  # unique on its page
    title: str
    columns: Sequence[Column]
    rows: Sequence[Any] | QuerySet[Any, Any]
    _: KW_ONLY
    sort: str = ""  # a key, after "-" to descend; without one, rows keep the order they came in
    page_length: int = 50
    prefix: str = ""  # for `sort` and `page` in the URL, where a page has several long tables
    empty: str = "Nothing to count yet."

    @property
    def shown(self) -> list[Column]:
        return [column for column in self.columns if column.title]

    @property
    def _sortable(self) -> dict[str, Column]:
        return {column.key: column for column in self.shown if column.sortable and self.sort}

    def _sorting(self, query: QueryDict) -> str:
        asked = query.get(f"{self.prefix}sort", "")
        return asked if asked.removeprefix("-") in self._sortable else self.sort

    def complaint(self, query: QueryDict) -> str:
        asked = query.get(f"{self.prefix}sort", "")
        if not (self.sort and asked) or asked == self._sorting(query):
            return ""
        return f"This table cannot be sorted by “{asked[:40]}”, so it is in its usual order."

    def ordered(self, query: QueryDict) -> Sequence[Any] | QuerySet[Any, Any]:
        sorting = self._sorting(query)
        if not sorting:
            return self.rows
        key, descending = sorting.removeprefix("-"), sorting.startswith("-")
        if isinstance(self.rows, QuerySet):
            by = F(key).desc(nulls_last=True) if descending else F(key).asc(nulls_last=True)
            return self.rows.order_by(by, *self.rows.query.order_by)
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
        sorting, sortable = self._sorting(query), self._sortable
        for column in self.shown:
            up, down = column.key, f"-{column.key}"
            first, second = (up, down) if column.text else (down, up)
            address = self.address(query, sort=second if sorting == first else first, page=None)
            direction = {up: "ascending", down: "descending"}.get(sorting, "")
            yield Heading(column, address if column.key in sortable else "", direction)

    def body(self, rows: "Page[Any]") -> SafeString:
        """Built here, since a template takes several times as long over hundreds of cells."""
        shown = self.shown
        head = next((column for column in shown if column.text), shown[0])

        def cell(column: Column, row: Any) -> str:
            if column is head:
                return f'<th scope="row">{column.html(row)}</th>'
            return f'<td class="{column.classes}">{column.html(row)}</td>'

        lines = (" ".join(cell(column, row) for column in shown) for row in rows)
        return mark_safe("\n".join(f"<tr>{line}</tr>" for line in lines))

    def address(self, query: QueryDict, **changes: object) -> str:
        changed = {f"{self.prefix}{key}": value for key, value in changes.items()}
        return f"{_query_string(query, changed)}#{self.name}"

    def csv_address(self, query: QueryDict) -> str:
        return _query_string(query, {f"{self.prefix}page": None, "csv": self.name})

    def download(self, query: QueryDict) -> HttpResponse:
        response = HttpResponse(content_type="text/csv; charset=utf-8")
        response["Content-Disposition"] = content_disposition_header(True, f"{self.name}.csv") or ""
        response.write("\N{BYTE ORDER MARK}")  # without which Excel guesses the encoding wrongly
        columns = [column for column in self.columns if column.in_csv]
        writer = csv.writer(response)
        writer.writerow(_csv_cell(column.key) for column in columns)
        for row in self.ordered(query)[:MOST_CSV_ROWS]:
            writer.writerow(_csv_cell(column.of(row)) for column in columns)
        return response


def _query_string(query: QueryDict, changes: Mapping[str, object]) -> str:
    changed = query.copy()
    for key, value in changes.items():
        changed.pop(key, None)
        if value is not None:
            changed[key] = str(value)
    return f"?{changed.urlencode()}"


def _csv_cell(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, 4)
    if value is None or isinstance(value, int):
        return value
    text = str(value)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def respond(request: HttpRequest, template: str, context: Mapping[str, Any]) -> HttpResponse:
    """The page, or the CSV of one of the tables or charts in its context.

    A page explains a bad filter, from its `form` or as its `complaint`. A CSV has nowhere to, so
    it is refused.
    """
    if wanted := request.GET.get("csv"):
        if complaint := context.get("complaint") or complaints(context.get("form")):
            return refuse_download(complaint)
        for table in _tables(list(context.values())):
            if table.name == wanted:
                return table.download(request.GET)
        context = {**context, "missing_csv": wanted[:40]}
    return render(request, template, context)


def complaints(form: BaseForm | None) -> str:
    errors = form.errors.values() if form else ()
    return "\n".join(str(message) for messages in errors for message in messages)


def refuse_download(complaint: str) -> HttpResponse:
    return HttpResponseBadRequest(complaint, content_type="text/plain; charset=utf-8")


def _tables(things: list[Any]) -> Iterator[Table]:
    for thing in things:
        if isinstance(thing, list):
            yield from _tables(thing)
        elif isinstance(table := getattr(thing, "table", thing), Table):
            yield table
