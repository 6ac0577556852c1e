"""Two players, and the higher score takes the round."""

from buttonmen.formats.format import Format, Verdict
from buttonmen.position import Position
from buttonmen.questions import score


class Duel(Format):
    name = "duel"

    def teams(self, seats: int) -> tuple[int | None, ...]:
        if seats != 2:
            raise ValueError(f"A duel takes two buttons, not {seats}.")
        return (0, 1)

    def contenders(self, position: Position) -> tuple[int, int]:
        return (0, 1)

    def foe(self, position: Position, seat: int) -> int:
        return 1 - seat

    def next_seat(self, position: Position, seat: int) -> int:
        return 1 - seat

    def verdict(self, position: Position) -> Verdict | None:
        first, second = position.seats
        if first.dice and second.dice and position.passes < 2:
            return None
        scores = (score(first), score(second))
        return Verdict(None if scores[0] == scores[1] else scores.index(max(scores)), scores)

    def surrendered(self, position: Position, seat: int) -> Verdict:
        return Verdict(winner=1 - seat)
