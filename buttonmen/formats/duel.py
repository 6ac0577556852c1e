"""The duel format: two players, and the higher score takes the round."""

from buttonmen.die_properties import score
from buttonmen.events import OutOfRounds
from buttonmen.formats.base import Format, TurnRights, Verdict, leader
from buttonmen.position import Position, Rules

MAX_WINS_NEEDED = 5
MAX_DUEL_ROUNDS = 200

HEAD_TO_HEAD = (TurnRights(foe=1, attack=(1,)), TurnRights(foe=0, attack=(0,)))


class Duel(Format):
    name = "duel"
    title = "Duel"
    seatings = (2,)
    ties_draw_the_round = True

    def teams(self, seats: int) -> tuple[int | None, ...]:
        return (0, 1)

    def check(self, rules: Rules, buttons: int) -> None:
        needed = rules.wins_needed
        if len(needed) != 2 or not all(1 <= wins <= MAX_WINS_NEEDED for wins in needed):
            raise ValueError(f"Each of the 2 sides needs 1 to {MAX_WINS_NEEDED} round wins.")

    def rights(self, position: Position, seat: int) -> TurnRights:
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
        if position.round >= MAX_DUEL_ROUNDS:
            return Verdict(None, why=(OutOfRounds(MAX_DUEL_ROUNDS),))
        return None
