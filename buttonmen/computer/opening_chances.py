"""The chance of winning a round before it is rolled, from a sample of opening rolls."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from buttonmen.computer import batch_rules as rules
from buttonmen.computer.die_tables import UNROLLED, Array, DieTables
from buttonmen.computer.move_evaluation import as_batch
from buttonmen.computer.move_outcomes import SimplePosition, trim_rows
from buttonmen.computer.neural_network import trained_layers
from buttonmen.computer.search import Search
from buttonmen.computer.skill_search.openings import opening_chances
from buttonmen.computer.skill_search.turn_context import bare_seat
from buttonmen.computer.sorted_dice import sorted_row, without_idle_swings
from buttonmen.dice import Row
from buttonmen.formats import format_of
from buttonmen.lookahead_skills import needs_skill_network
from buttonmen.position import Rules, Seat
from buttonmen.specials import special_of

SHOWN_OPENINGS = 4000  # for each chance that a page shows
SKILL_DEALS_SHARE = 0.5  # the network that sees every skill is slower, so it is dealt fewer


def unrolled(row: Row) -> Row:
    return tuple(replace(die, value=UNROLLED) for die in row)


class Pairing(NamedTuple):
    """What the chances of two rows depend on, besides their dice."""

    lateness: int = 0  # 1 if only the first must move last, and -1 if only the second must
    is_scored: bool = True
    seats: tuple[Seat, Seat] | None = None  # given if the network that sees every skill judges

    def reversed(self) -> "Pairing":
        seats = self.seats and (bare_seat(self.seats[1], 0), bare_seat(self.seats[0], 1))
        return Pairing(-self.lateness, self.is_scored, seats)


def pairing_of(own: Seat, rival: Seat, rules: Rules, with_skills: bool = True) -> Pairing:
    """Return how to judge these seats' rows. Without `with_skills`, the batch rules always do."""
    lateness = special_of(own.button).moves_last - special_of(rival.button).moves_last
    is_skilled = with_skills and needs_skill_network([own, rival])
    seats = (bare_seat(Seat(own.button, 0), 0), bare_seat(Seat(rival.button, 1), 1))
    return Pairing(lateness, format_of(rules).terms.scored, seats if is_skilled else None)


def win_chances(pairs: Sequence[tuple[Row, Row]], pairing: Pairing, deals: int) -> Array:
    """Return, for each pair of rows, the first's chance of winning a round."""
    lateness, is_scored, seats = pairing
    # In a Battle Royale, a newcomer always moves before a survivor.
    if all(die.value != UNROLLED for die in pairs[0][1]):
        lateness = -1
    if seats:
        each = max(int(deals * SKILL_DEALS_SHARE / len(pairs)), 1)
        return opening_chances(pairs, seats, -lateness, is_scored, each)
    rows = [[row for row, _ in trim_rows(*pair)] for pair in pairs]
    tables = DieTables(chain.from_iterable(chain.from_iterable(rows)), is_scored)
    simple_positions = [
        SimplePosition(own, theirs, 0 if is_scored else None, 0, True) for own, theirs in rows
    ]
    dealt, counts = rules.roll(tables, as_batch(tables, simple_positions), deals // len(pairs))
    first = rules.initiative(tables, dealt) if not lateness else np.full(dealt.number, -lateness)
    chances = Search(tables, trained_layers(), np.inf).estimate(dealt.turned(first < 0))
    return rules.mean_per_position(0.5 + first * (chances - 0.5), counts)


def shown_chance(own: Row, rivals: Sequence[Row], pairing: Pairing) -> float:
    """Return the chance of `own` against one of these equally likely rows, as pages show it.

    It does not depend on the order of the dice, and the two sides' chances add up to 1.
    """
    deals = SHOWN_OPENINGS // len(rivals)
    pairs = (map(sorted_row, without_idle_swings(own, row)) for row in rivals)
    return sum(_pair_chance(*pair, pairing, deals) for pair in pairs) / len(rivals)


@lru_cache(maxsize=1024)
def _pair_chance(own: Row, theirs: Row, pairing: Pairing, deals: int) -> float:
    if all(die.value == UNROLLED for die in own + theirs):
        ours, other_way = (own, theirs, pairing), (theirs, own, pairing.reversed())
        if ours == other_way:
            return 0.5
        if repr(ours) > repr(other_way):
            return 1 - _pair_chance(*other_way, deals)
    return float(win_chances([(own, theirs)], pairing, deals)[0])
