"""Serve any table on a page as a CSV download."""

import csv
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import render
from django.utils.http import content_disposition_header

from stats.tables.table import Table

MAX_CSV_ROWS = 10_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def render_page_or_csv(
    request: HttpRequest,
    template: str,
    context: Mapping[str, Any],
    only_for: Mapping[str, Collection[str]] | None = None,
) -> HttpResponse:
    """Return the page, or the CSV of one of the tables or charts in its context.

    A page explains a bad filter, from its `form` or its `filter_errors`, and its download links
    leave that filter out. A CSV has nowhere to explain one, so it is refused if the filter applies
    to it. A filter applies to every table, unless `only_for` names its tables.
    """
    form = context.get("form")
    errors = form.errors if form else context.get("filter_errors", {})
    context = {**context, "bad_filters": list(errors)}
    if wanted := request.GET.get("csv"):
        scopes = only_for or {}
        relevant = {key: errors[key] for key in errors if wanted in scopes.get(key, [wanted])}
        if relevant:
            return refuse_download(relevant)
        for table in _find_tables(list(context.values())):
            if table.name == wanted:
                return csv_response(table, request.GET)
        context = {**context, "missing_csv": wanted[:40]}
    return render(request, template, context)


def csv_response(table: Table, query: QueryDict) -> HttpResponse:
    """Return the table as a CSV attachment, sorted as the query asks."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{table.name}.csv") or ""
    response.write("\N{BYTE ORDER MARK}")  # without which Excel guesses the encoding wrongly
    columns = [column for column in table.columns if column.in_csv]
    writer = csv.writer(response)
    writer.writerow(_csv_cell(column.key) for column in columns)
    for row in table.ordered(query)[:MAX_CSV_ROWS]:
        writer.writerow(_csv_cell(column.of(row)) for column in columns)
    return response


def refuse_download(errors: Mapping[str, Iterable[object]]) -> HttpResponse:
    """Return a plain-text 400 response that lists the filters' errors."""
    text = "\n".join(str(message) for messages in errors.values() for message in messages)
    return HttpResponseBadRequest(text, content_type="text/plain; charset=utf-8")


def _find_tables(values: list[Any]) -> Iterator[Table]:
    """Yield the tables among these context values, looking inside lists and charts."""
    for value in values:
        if isinstance(value, list):
            yield from _find_tables(value)
        elif isinstance(table := getattr(value, "table", value), Table):
            yield table


def _csv_cell(value: Any) -> Any:
    """Return the value to write, escaping text that a spreadsheet would run as a formula."""
    if isinstance(value, float):
        return round(value, 4)
    if value is None or isinstance(value, int):
        return value
    text = str(value)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
