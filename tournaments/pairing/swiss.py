"""Swiss: like scores meet, but never twice. A bye is a meeting with `NOBODY`, so that is once too.

Pairing one round at a time can dead-end: after three rounds, six players may be left as two
triangles. So an event that is long for its field keeps all its later rounds in reserve, at first
those of a round robin. The best round is played if a reserve can be found to follow it, and
otherwise the best of those in reserve.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations

from tournaments.pairing.field import NOBODY, Draw, Field, Pair, Round
from tournaments.pairing.format import Format, Standing, halvings
from tournaments.pairing.matching import cannot_dead_end, cheapest, ordered, set_aside
from tournaments.pairing.round_robin import made_even, schedule
from tournaments.pairing.tie_breaks import BUCHHOLZ, HEAD_TO_HEAD, SONNEBORN_BERGER


class Swiss(Format):
    name = "swiss"
    title = "Swiss"
    tie_breaks = (BUCHHOLZ, SONNEBORN_BERGER, HEAD_TO_HEAD)
    rulings = (
        "Each round pairs players with like scores. Nobody meets twice, or has two byes.",
        "A win or a bye is a point, and a draw is half. If both players forfeit, neither scores.",
        "A player who leaves is not paired again, and ranks below all who stay.",
        "Players who are level after every tie-break share the place, even the first.",
    )

    def rounds(self, players: int, asked: int | None = None) -> int:
        return min(asked or halvings(players), players - 1)

    def pair(self, field: Field) -> Draw | None:
        table = [each for each in self.standings(field) if each.seed in field.playing]
        if len(table) < 2:
            return None
        table.sort(key=lambda each: (-each.points, each.seed))
        draw = _draw(field, _cost_of_pairs(table))
        return draw and Draw(_from_the_top(draw.pairs, table), draw.reserve)


def _draw(field: Field, cost: Callable[[Pair], int]) -> Draw | None:
    players = set(made_even(field.playing))
    met = {ordered(each.first, each.second) for each in field.meetings}
    allowed = set(combinations(sorted(players), 2)) - met
    best = cheapest(players, allowed, cost)
    if best is None:
        return None
    to_come = field.rounds - field.rounds_paired
    if to_come == 1 or cannot_dead_end(players, allowed, to_come):
        return Draw(best)

    known = field.reserve if field.meetings else schedule(field.seeds)
    after_best = set_aside(players, allowed - set(best), to_come - 1, known)
    if len(after_best) == to_come - 1:
        return Draw(best, after_best)
    reserve = set_aside(players, allowed, to_come, known)
    if len(reserve) <= 1 + len(after_best):  # players have left, and it would last no longer
        return Draw(best, after_best)
    reserve.sort(key=lambda pairs: sum(map(cost, pairs)))
    return Draw(reserve[0], reserve[1:])


def _cost_of_pairs(table: Sequence[Standing]) -> Callable[[Pair], int]:
    """Three wishes, each of which outweighs all that follow.

    The bye goes to the lowest player. Scores are close. On one score, the top half meets the
    bottom half.
    """
    count = len(table)
    row = {each.seed: number for number, each in enumerate(table)}
    halves = {each.seed: int(2 * each.points) for each in table}
    on_score = Counter(halves.values())
    score_weight = count**3
    bye_weight = score_weight * count * (max(halves.values()) + 1) ** 2

    def cost(pair: Pair) -> int:
        one, other = pair
        if one == NOBODY:
            return (count - row[other]) * bye_weight
        gap = halves[one] - halves[other]
        best_apart = 1 if gap else on_score[halves[one]] // 2
        return gap**2 * score_weight + (abs(row[one] - row[other]) - best_apart) ** 2

    return cost


def _from_the_top(pairs: Round, table: Sequence[Standing]) -> Round:
    """The leaders first and the bye last, and in each pair the one who is ahead."""
    row = {each.seed: number for number, each in enumerate(table)} | {NOBODY: len(table)}
    facing = [(a, b) if row[a] < row[b] else (b, a) for a, b in pairs]
    return sorted(facing, key=lambda pair: (pair[1] == NOBODY, row[pair[0]]))
