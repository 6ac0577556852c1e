"""Coordinates for the SVG diagrams of the ring on the rules pages.

The view is from above. A point is a complex number, with the ring's centre at the origin.
"""

from cmath import pi, rect
from string import ascii_uppercase
from typing import NamedTuple

from buttonmen.formats import FORMATS

_SEAT_RADIUS = 106
_RING_POSITIONS = (-33 + 0j, 33 + 0j)
_ARROW_GAP = 20  # from the middle of a player to the end of an arrow


class DiagramPlayer(NamedTuple):
    """A player's marker. `at` differs from `seat` while they are in the ring."""

    name: str
    side: str  # "red", "blue", or "" for somebody without team-mates
    seat: complex
    at: complex


class RingDiagram(NamedTuple):
    format: str
    seats: int
    ring: tuple[int, int] = (0, 1)

    @property
    def players(self) -> list[DiagramPlayer]:
        teams = FORMATS[self.format].teams(self.seats)
        sides = {} if len(set(teams)) == self.seats else {0: "red", 1: "blue"}
        return [
            DiagramPlayer(
                "Ref" if team is None else ascii_uppercase[number],
                "" if team is None else sides.get(team, ""),
                self._seat_point(number),
                self._player_point(number),
            )
            for number, team in enumerate(teams)
        ]

    @property
    def description(self) -> str:
        """Return the diagram's text for screen readers."""
        names = [player.name for player in self.players]
        inside = " and ".join(names[number] for number in self.ring)
        return f"Seated clockwise: {', '.join(names)}. {inside} are in the ring."

    def arrow(self, seat: int, other: int) -> tuple[complex, complex]:
        """Return the two ends of an arrow from one player to another."""
        start, end = self._player_point(seat), self._player_point(other)
        gap = (end - start) / abs(end - start) * _ARROW_GAP
        return start + gap, end - gap

    def _seat_point(self, number: int) -> complex:
        """Return a seat's position. Seats run clockwise, the first two either side of the top."""
        return rect(_SEAT_RADIUS, (number - 0.5) * 2 * pi / self.seats - pi / 2)

    def _player_point(self, number: int) -> complex:
        """Return where a player is drawn: in the ring, or else at their seat."""
        return (
            _RING_POSITIONS[self.ring.index(number)]
            if number in self.ring
            else self._seat_point(number)
        )
