"""Two players, and the higher score takes the round."""

from buttonmen.events import OutOfRounds
from buttonmen.formats.format import Format, Rights, Verdict, leader
from buttonmen.position import Position, Rules
from buttonmen.questions import score

MOST_WINS_NEEDED = 5
LAST_ROUND = 200

HEAD_TO_HEAD = (Rights(foe=1, attack=(1,)), Rights(foe=0, attack=(0,)))


class Duel(Format):
    name = "duel"
    title = "Duel"
    seatings = (2,)
    ties_draw_the_round = True

    def teams(self, seats: int) -> tuple[int | None, ...]:
        return (0, 1)

    def check(self, rules: Rules, buttons: int) -> None:
        needed = rules.wins_needed
        if len(needed) != 2 or not all(1 <= wins <= MOST_WINS_NEEDED for wins in needed):
            raise ValueError(f"Each of the 2 sides needs 1 to {MOST_WINS_NEEDED} round wins.")

    def rights(self, position: Position, seat: int) -> Rights:
        return HEAD_TO_HEAD[seat]

    def next_seat(self, position: Position, seat: int) -> int:
        return 1 - seat

    def verdict(self, position: Position) -> Verdict | None:
        first, second = position.seats
        if first.dice and second.dice and position.passes < 2:
            return None
        scores = (score(first), score(second))
        return Verdict(leader(scores), scores)

    def surrendered(self, position: Position, seat: int) -> Verdict:
        return Verdict(winner=1 - seat)

    def result(self, position: Position, verdict: Verdict) -> Verdict | None:
        winner = verdict.winner
        if winner is not None and position.wins[winner] >= position.rules.wins_needed[winner]:
            return Verdict(winner)
        if position.round >= LAST_ROUND:
            return Verdict(None, why=(OutOfRounds(LAST_ROUND),))
        return None
