"""Small pieces of English shared by refusals and the log."""

from collections.abc import Iterable, Sequence


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def choices(numbers: Sequence[int]) -> str:
    """`4 to 20`, or `6 or 12`."""
    if len(numbers) > 2 and list(numbers) == list(range(numbers[0], numbers[-1] + 1)):
        return f"{numbers[0]} to {numbers[-1]}"
    return listed(numbers, "or")


def a(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOU' else 'a'} {noun}"


def points(halves: int) -> str:
    """A score, which the rules count in half points: 25 is `12½`."""
    whole, half = divmod(abs(halves), 2)
    sign = "\N{MINUS SIGN}" if halves < 0 else ""
    return f"{sign}{whole if whole or not half else ''}{'½' * half}"
