"""Listing time zones, and looking one up by its IANA name."""

from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

UTC = ZoneInfo("UTC")


@cache
def names() -> frozenset[str]:
    """Return every valid time zone name, aliases included."""
    # Some systems list these two files, which are not places.
    return frozenset(available_timezones() - {"localtime", "Factory"})


def named(name: str) -> ZoneInfo | None:
    """Return the time zone with this name, or None if there is none."""
    return ZoneInfo(name) if name in names() else None


@cache
def canonical_names() -> frozenset[str]:
    """Return the names to offer in a form: one for each place, with no old spellings or aliases."""
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return frozenset(row[2] for row in rows) | {UTC.key}
