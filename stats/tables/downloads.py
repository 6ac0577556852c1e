"""Any table on a page, as CSV."""

import csv
from collections.abc import Iterator, Mapping
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import render
from django.utils.http import content_disposition_header

from stats.tables.table import Table

MOST_CSV_ROWS = 10_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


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
                return download(table, request.GET)
        context = {**context, "missing_csv": wanted[:40]}
    return render(request, template, context)


def download(table: Table, query: QueryDict) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{table.name}.csv") or ""
    response.write("\N{BYTE ORDER MARK}")  # without which Excel guesses the encoding wrongly
    columns = [column for column in table.columns if column.in_csv]
    writer = csv.writer(response)
    writer.writerow(_csv_cell(column.key) for column in columns)
    for row in table.ordered(query)[:MOST_CSV_ROWS]:
        writer.writerow(_csv_cell(column.of(row)) for column in columns)
    return response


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


def _csv_cell(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, 4)
    if value is None or isinstance(value, int):
        return value
    text = str(value)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
