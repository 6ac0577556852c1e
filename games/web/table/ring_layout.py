"""The layout of a game for more than two: who is in the ring, who is outside, and who is next."""

from collections.abc import Sequence
from dataclasses import dataclass

from buttonmen import Phase, Position
from buttonmen.english import listed
from buttonmen.formats import format_of
from buttonmen.formats.fifth_wheel import FifthWheel, referee_is_out
from games.web.table.seat_panel import SeatPanel


@dataclass(frozen=True)
class RingLayout:
    position: Position
    seat_panels: Sequence[SeatPanel]  # in seat order
    near: int | None  # the seat that the viewer is playing, or would play next

    @property
    def is_set(self) -> bool:
        """Return True if the ring's pair is for this round, and not left over from the last."""
        waiting = (Phase.RESERVE, Phase.QUESTION, Phase.RING)
        return bool(self.position.ring) and self.position.phase not in waiting

    @property
    def is_free_for_all(self) -> bool:
        return self.position.rules.format == FifthWheel.name and referee_is_out(self.position)

    @property
    def inside(self) -> list[SeatPanel]:
        """Return the seats in the ring, with the viewer's last."""
        seats = sorted(self.position.ring if self.is_set else (), key=lambda n: n == self.near)
        return [self.seat_panels[seat] for seat in seats]

    @property
    def own_outside(self) -> SeatPanel | None:
        """Return the viewer's seat if it is outside the ring. It is drawn beside the controls."""
        if self.near is None or self.seat_panels[self.near] in self.inside:
            return None
        return self.seat_panels[self.near]

    @property
    def outside(self) -> list[SeatPanel]:
        """Return the other seats outside the ring, in order from the viewer's left."""
        start = self.near or 0
        around = [*self.seat_panels[start:], *self.seat_panels[:start]]
        return [each for each in around if each not in (*self.inside, self.own_outside)]

    @property
    def next_seat(self) -> int | None:
        if self.position.phase is not Phase.ATTACK:
            return None
        return format_of(self.position.rules).next_seat(self.position, self.position.to_act[0])

    @property
    def teams(self) -> list[tuple[str, int]]:
        """Return each team's names and rounds won, or nothing if there are no teams."""
        if len(self.position.wins) == len(self.seat_panels):
            return []
        return [
            (listed(dict.fromkeys(self.seat_panels[n].seat.name for n in members)), wins)
            for team, wins in enumerate(self.position.wins)
            for members in [self.position.members(team)]
        ]
