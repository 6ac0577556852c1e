"""Small pieces of English shared by refusals and the log."""

from collections.abc import Iterable


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def points(halves: int) -> str:
    """A score, which the rules count in half points: 25 is `12½`."""
    whole, half = divmod(abs(halves), 2)
    sign = "\N{MINUS SIGN}" if halves < 0 else ""
    return f"{sign}{whole if whole or not half else ''}{'½' * half}"
