"""The chance of winning a round before it is rolled, from a sample of opening rolls."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from msgspec.structs import replace

from buttonmen.computer import batch_rules as rules
from buttonmen.computer.die_tables import UNROLLED, Array, DieTables
from buttonmen.computer.move_evaluation import as_batch
from buttonmen.computer.move_outcomes import SimplePosition, trim_rows
from buttonmen.computer.neural_network import trained_layers
from buttonmen.computer.search import Search
from buttonmen.computer.sorted_dice import sorted_row
from buttonmen.dice import Die, Row
from buttonmen.position import Seat
from buttonmen.specials import special_of

SHOWN_OPENINGS = 4000  # for each chance that a page shows


def unrolled(row: Row) -> Row:
    return tuple(replace(die, value=UNROLLED) for die in row)


def moves_last_balance(own: Seat, rival: Seat) -> int:
    """Return 1 if only `own` must move last, -1 if only `rival` must, and otherwise 0."""
    return special_of(own.button).moves_last - special_of(rival.button).moves_last


def win_chances(
    pairs: Sequence[tuple[Row, Row]], lateness: int, is_scored: bool, deals: int
) -> Array:
    """Return, for each pair of rows, the first's chance of winning a round."""
    rows = [[row for row, _ in trim_rows(*pair)] for pair in pairs]
    tables = DieTables(chain.from_iterable(chain.from_iterable(rows)), is_scored)
    simple_positions = [
        SimplePosition(own, theirs, 0 if is_scored else None, 0, True) for own, theirs in rows
    ]
    dealt, counts = rules.roll(tables, as_batch(tables, simple_positions), deals // len(pairs))
    first = rules.initiative(tables, dealt) if not lateness else np.full(dealt.number, -lateness)
    # In a Battle Royale, a newcomer always moves before a survivor.
    first = np.where(all(die.value != UNROLLED for die in pairs[0][1]), 1, first)
    chances = Search(tables, trained_layers(), np.inf).estimate(dealt.turned(first < 0))
    return rules.mean_per_position(0.5 + first * (chances - 0.5), counts)


def shown_chance(own: Row, rivals: Sequence[Row], lateness: int, is_scored: bool) -> float:
    """Return the chance of `own` against one of these equally likely rows, as pages show it.

    It does not depend on the order of the dice, and the two sides' chances add up to 1.
    """
    deals = SHOWN_OPENINGS // len(rivals)
    chances = (
        _pair_chance(_standard(own), _standard(row), lateness, is_scored, deals) for row in rivals
    )
    return sum(chances) / len(rivals)


def _standard(row: Row) -> Row:
    """Return the row sorted, and without the letters and options that its sizes came from."""

    def sized(die: Die) -> Die:
        return replace(die, letters=(), options=())

    return sorted_row(tuple(map(sized, row)))


@lru_cache(maxsize=1024)
def _pair_chance(own: Row, theirs: Row, lateness: int, is_scored: bool, deals: int) -> float:
    if all(die.value == UNROLLED for die in own + theirs):
        if own == theirs and not lateness:
            return 0.5
        if (repr(own), lateness) > (repr(theirs), -lateness):
            return 1 - _pair_chance(theirs, own, -lateness, is_scored, deals)
    return float(win_chances([(own, theirs)], lateness, is_scored, deals)[0])
