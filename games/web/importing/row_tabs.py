"""The tabs that split a preview's rows by what becomes of them."""

from collections.abc import Mapping
from typing import NamedTuple

from django.http import HttpRequest

PAGE_LENGTH = 50


class RowTab(NamedTuple):
    status: str
    title: str
    size: int


def row_tabs(
    request: HttpRequest, titles: Mapping[str, str], counts: Mapping[str, int]
) -> tuple[list[RowTab], str]:
    """Return the tabs that have any rows, and the status of the one asked for or else the first."""
    tabs = [RowTab(key, title, counts[key]) for key, title in titles.items() if counts.get(key)]
    statuses, asked = [tab.status for tab in tabs], request.GET.get("show", "")
    return tabs, asked if asked in statuses else next(iter(statuses), "")
