"""Time zones, by their IANA names."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

UTC = ZoneInfo("UTC")


@cache
def names() -> frozenset[str]:
    # Some systems list these two files, which are not places.
    return frozenset(available_timezones() - {"localtime", "Factory"})


def named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in names() else None
