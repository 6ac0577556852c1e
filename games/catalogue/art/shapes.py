"""The backgrounds, rims and ribbons that badges are made of, as SVG paths.

Coordinates run from -100 to 100. Paths are written into each badge, so that it needs no request.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

GROUND_RADIUS = 69


class Drawing(NamedTuple):
    """A path that is filled, or stroked if it has a width."""

    path: str
    width: float = 0
    dashes: str = ""
    is_rounded: bool = False


def _tiled(motif: str, across: int, down: int, stagger: float = 0.5) -> str:
    """Repeat a motif of relative moves over the ground, shifting every other row."""
    reach = GROUND_RADIUS + max(across, down) * 0.6
    places = (
        (round((column + stagger * (row % 2)) * across), row * down)
        for row in range(-8, 9)
        for column in range(-8, 9)
    )
    return "".join(f"M{x} {y}{motif}" for x, y in places if math.hypot(x, y) < reach)


def _rows(line: str, gap: int, start: int = -70, stagger: int = 0) -> str:
    """Repeat a line of relative moves down the ground."""
    rows = range(-(76 // gap), 76 // gap + 1)
    return "".join(f"M{start - stagger * (row % 2)} {row * gap}{line}" for row in rows)


def _columns(gap: int) -> str:
    return "".join(f"M{n * gap}-70v140" for n in range(-(70 // gap), 70 // gap + 1))


def _circle(radius: float, y: int = 0) -> str:
    half = f"a{radius} {radius} 0 0 1 0 "
    return f"M0 {y - radius}{half}{2 * radius}{half}{-2 * radius}"


def _around(radii: Iterable[float], y: int = 0) -> list[str]:
    """Return points at even angles, clockwise from the top, at these distances from the centre."""
    distances = list(radii)
    angles = (math.tau * place / len(distances) for place in range(len(distances)))
    return [
        f"{round(r * math.sin(at), 1):g} {round(y - r * math.cos(at), 1):g}"
        for r, at in zip(distances, angles, strict=True)
    ]


def _polygon(radii: Iterable[float]) -> str:
    return f"M{' '.join(_around(radii))}z"


def _wedges(count: int, y: int = 0, join: str = "L", sweep: str = "") -> str:
    ends = _around([130] * count * 2, y)
    pairs = zip(ends[::2], ends[1::2], strict=True)
    return "".join(f"M0 {y}{join}{one}L{other}{sweep and f'{sweep}0 {y}'}z" for one, other in pairs)


def _halftone() -> str:
    """Return rows of dots that shrink towards the bottom."""
    sizes = (round(6.5 - 0.55 * row, 1) for row in range(10))
    return "".join(
        f"M{-77 + 7 * (row % 2) - size:g} {row * 12 - 66}"
        + f"m14 0a{size} {size} 0 1 0 0-.1v.1" * 11
        for row, size in enumerate(sizes)
    )


_SPIRAL = "M0 0" + "".join(f"a1 1 0 0 1 {(-1) ** n * 12 * n} 0" for n in range(1, 14))
_STAR = "m0-8l2 6h6l-5 4 2 6-5-4-5 4 2-6-5-4h6z"

BACKGROUNDS = {
    "argyle": Drawing(_tiled("m0-20l13 20-13 20-13-20z", 26, 40, stagger=0)),
    "awning": Drawing(_columns(28), 14),
    "bars": Drawing(_columns(17) + "M-70-44h140M-70 44h140", 5),
    "bricks": Drawing(_rows("h190", 14, -84) + _tiled("v14", 30, 14), 2.5),
    "bubbles": Drawing(_tiled("a7 7 0 1 0-.1 0m17 6a3 3 0 1 0-.1 0", 36, 24), 2.5),
    "burst": Drawing(_polygon([72, 46, 64, 44] * 7)),
    "checks": Drawing(_rows("h170", 17, -68, stagger=17), 17, "17"),
    "chevrons": Drawing(_rows("l70-36 70 36", 24) + "M-70 96l70-36 70 36", 10),
    "confetti": Drawing(_tiled("l5 5m10-9l5-4m-2 15h5", 36, 25), 3.5, is_rounded=True),
    "crosses": Drawing(_tiled("m-5 0h10m-5-5v10", 26, 20), 3.5),
    "dots": Drawing(_rows("h180", 20, -72, stagger=12), 12, "0 24", is_rounded=True),
    "grid": Drawing(_rows("h140", 14) + _columns(14), 2),
    "halftone": Drawing(_halftone()),
    "honeycomb": Drawing(_tiled("m-12-7l12-7 12 7v14", 24, 21), 3),
    "hoops": Drawing(_rows("h140", 20), 10),
    "net": Drawing(_rows("l10 10 10-10" * 7 + "l-10-10-10 10" * 7, 20), 2.5),
    "pinstripes": Drawing(_columns(9), 2.5),
    "pinwheel": Drawing(_wedges(7, join="A90 90 0 0 1 ", sweep="A90 90 0 0 0 ")),
    "plaid": Drawing(_rows("h140m0 11h-140", 36) + _columns(24), 6),
    "quarters": Drawing("M0-70h70V0H-70v70H0z"),
    "rain": Drawing(_tiled("l-5 13", 20, 20), 3, is_rounded=True),
    "rays": Drawing(_wedges(12)),
    "rings": Drawing("".join(_circle(radius) for radius in range(10, 70, 16)), 8),
    "scales": Drawing(_rows("a1 1 0 0 0 24 0" * 7, 14, -72, stagger=12), 2.5),
    "slashes": Drawing("".join(f"M{x} 75l150-150" for x in range(-165, 30, 30)), 10),
    "sparkles": Drawing(_tiled("m0-10q1 9 8 10-7 1-8 10-1-9-8-10 7-1 8-10", 34, 22)),
    "spiral": Drawing(_SPIRAL, 6, is_rounded=True),
    "spotlights": Drawing("M-62 60L-8-75h46zM62 60L8-75h-46zM-62 60l-8-120h26zM62 60l8-120H44z"),
    "stars": Drawing(_tiled(_STAR, 32, 24)),
    "sunrise": Drawing(_wedges(22, y=40)),
    "triangles": Drawing(_rows("l12-20 12 20" * 7 + "z", 20, -72, stagger=12)),
    "waves": Drawing(_rows("q8-9 16 0" + "t16 0" * 8, 15, -72), 5),
    "web": Drawing(
        "".join(_polygon([radius] * 12) for radius in (22, 40, 58))
        + "".join(f"M0 0L{end}" for end in _around([70] * 12)),
        2,
    ),
    "windows": Drawing(_rows("h160", 21, -69), 13, "9 7"),
    "zigzag": Drawing(_rows("l12 10 12-10" * 6, 19, -72), 6),
}


class Rim(NamedTuple):
    outline: str
    trim: Drawing | None = None  # along its edge


_ROUND = _circle(98)
_SCALLOPS = _around([94] * 28)

RIMS = {
    "beads": Rim(_ROUND, Drawing(_circle(94), 4, "0 8.2", is_rounded=True)),
    "cap": Rim(f"M{_SCALLOPS[-1]}" + "".join(f"A14 14 0 0 1 {end}" for end in _SCALLOPS) + "z"),
    "chequer": Rim(_ROUND, Drawing(_circle(95), 5, "12.44")),
    "cog": Rim(_polygon([99, 99, 93, 93] * 18)),
    "facets": Rim(_polygon([100] * 12), Drawing(_polygon([96] * 12), 1.5)),
    "line": Rim(_ROUND, Drawing(_circle(94), 2)),
    "milled": Rim(_ROUND, Drawing(_circle(95), 5, "2 3.97")),
    "plain": Rim(_ROUND),
    "rope": Rim(_ROUND, Drawing(_circle(94), 4, "7 6.42", is_rounded=True)),
    "seal": Rim(_polygon([100, 92] * 32)),
    "stitch": Rim(_ROUND, Drawing(_circle(94), 2, "7 4.8")),
}

# Each takes half of the ribbon's height.
RIBBONS: dict[str, Callable[[int], str]] = {
    "band": lambda h: f"M-92-{h}H92V{h}H-92z",
    "bowtie": lambda h: f"M-92-{h + 5}Q0-{h - 7} 92-{h + 5}V{h + 5}Q0 {h - 7}-92 {h + 5}z",
    "flag": lambda h: f"M-92-{h}q46-6 92 0t92 0V{h}q-46 6-92 0t-92 0z",
    "pill": lambda h: f"M-78-{h}H78a18 {h} 0 0 1 0 {2 * h}H-78a18 {h} 0 0 1 0-{2 * h}z",
    "pointed": lambda h: f"M-83-{h}H83L98 0 83 {h}H-83L-98 0z",
    "slant": lambda h: f"M-83-{h}H97L83 {h}H-97z",
    "swallowtail": lambda h: f"M-96-{h}H96L85 0 96 {h}H-96L-85 0z",
    "ticket": lambda h: f"M-84-{h}H84q0 9 9 9V{h - 9}q-9 0-9 9H-84q0-9-9-9V-{h - 9}q9 0 9-9z",
    "torn": lambda h: (
        f"M-93-{h}H93{f'l-7 {h / 4:g} 7 {h / 4:g}' * 4}H-93{f'l7-{h / 4:g}-7-{h / 4:g}' * 4}z"
    ),
}
