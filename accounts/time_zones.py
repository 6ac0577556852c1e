"""Time zones, by their IANA names."""

from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

UTC = ZoneInfo("UTC")


@cache
def names() -> frozenset[str]:
    # Some systems list these two files, which are not places.
    return frozenset(available_timezones() - {"localtime", "Factory"})


def named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in names() else None


@cache
def canonical_names() -> frozenset[str]:
    """The names worth offering: one for each place, without old spellings and aliases."""
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return frozenset(row[2] for row in rows) | {UTC.key}
