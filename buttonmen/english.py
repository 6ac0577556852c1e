"""Formatting lists, ranges, articles and scores for error messages and the log."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby, islice


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Join the items as `a`, `a and b` or `a, b and c`."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def listed_briefly(names: Collection[object], named: int = 2) -> str:
    """Join the names as `a, b and c`, or `a, b and 2 others`. It never says `1 other`."""
    others = len(names) - named
    return listed([*islice(names, named), f"{others} others"] if others > 1 else names)


def number_ranges(numbers: Sequence[int]) -> str:
    """Write ascending numbers as `4 to 20`, `6 or 12`, or `1 to 13 or 20`."""
    parts: list[object] = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(parts, "or")


def with_article(noun: str) -> str:
    """Put `a` or `an` before the name of a die or card."""
    return f"{'an' if noun[0] in 'AEIOU' else 'a'} {noun}"


def format_points(halves: int) -> str:
    """Write a score that is counted in half points: 25 is `12½`."""
    whole, half = divmod(abs(halves), 2)
    sign = "\N{MINUS SIGN}" if halves < 0 else ""
    return f"{sign}{whole if whole or not half else ''}{'½' * half}"
