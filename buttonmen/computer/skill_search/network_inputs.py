"""The network's inputs: some for each die on the table, and some for the state as a whole."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_search import face_facts as facts
from buttonmen.computer.skill_search.state_batch import StateBatch
from buttonmen.computer.skill_search.turn_context import TurnContext
from buttonmen.position import Phase
from buttonmen.specials import special_of

_STAKE = 60  # brings a d20's stake, in half points, to 1
_ZERO = 20  # the bit that stands for a total of 0, as a Konstant die can make less
_ONE = np.uint64(1)


class Inputs(NamedTuple):
    """The inputs for some states. The dice of all of them are in one list."""

    dice: Array  # [die, input]; the flags for skills come first
    side: Array  # for each die: twice its state's index, plus 1 if it is not the mover's
    place: Array  # for each die, in its row
    whole: Array  # [state, input]


def inputs_of(batch: StateBatch) -> Inputs:
    """Return the inputs for states whose rounds are under way."""
    prizes = batch["prize"].sum(1)
    # The lead if every die fell. The round is won by adding to it the stakes of those that do not.
    bare = batch.banked + prizes[1] - prizes[0]
    relative = np.stack([*_stake_inputs(batch, bare), *_threat_inputs(batch)], dtype=np.float32)
    rows = batch.rows
    present = np.flatnonzero(rows)
    side, place, state = np.unravel_index(present, rows.shape)
    own = np.hstack([batch.facts[:, facts.SKILLS], batch.facts[:, facts.LOOKS]])
    dice = np.hstack([own[rows.take(present)], relative.reshape(len(relative), -1).T[present]])
    contexts = np.array([_context_inputs(each) for each in batch.states.contexts], np.float32)
    scores = [
        *(np.sign(batch.lead), np.tanh(batch.lead / _STAKE), np.tanh(batch.lead / 12)),
        *(np.sign(bare), np.tanh(bare / _STAKE), np.tanh(bare / 12)),
        *(rows > 0).sum(1) / 4,
        np.full(len(batch), batch.states.table.is_scored),
    ]
    whole = np.hstack([contexts[batch.contexts], np.array(scores, np.float32).T])
    return Inputs(dice, 2 * state + side, place, whole)


@lru_cache(maxsize=1024)
def _context_inputs(context: TurnContext) -> list[float]:
    """Return flags for the phase, and for what each side's special and last move allow."""
    position = context.position
    flags: list[float] = [
        position.passes,
        position.phase is Phase.INITIATIVE,
        position.phase is Phase.MID_ROUND,
        context.pause is not None and context.pause.mover == 1 - context.mover,
    ]
    seats = position.seats[:: -1 if context.mover else 1]
    for seat, is_loss_scoreless in zip(seats, context.is_loss_scoreless, strict=True):
        special = special_of(seat.button)
        flags += [
            special.acts_on_turn and not seat.special_used,
            bool(special.skill_attack),
            bool(special.again_after),
            bool(special.never_makes),
            bool(special.never_suffers),
            bool(seat.barred),
            is_loss_scoreless,
        ]
    return flags


def _stake_inputs(batch: StateBatch, bare: Array) -> list[Array]:
    """Return whether keeping just this die, it and the larger, or it and the smaller would win."""
    stakes = batch.stakes
    own_bare, own_lead = (np.array([each, -each])[:, None] for each in (bare, batch.lead))
    places = np.arange(stakes.shape[1])[:, None]
    rank = stakes + places.astype(np.float32) / 64  # so that no two dice are level
    with_larger = ((rank[:, :, None] >= rank[:, None]) * stakes[:, :, None]).sum(1)
    with_smaller = stakes.sum(1, keepdims=True) - with_larger + stakes
    margins = [
        own_bare + stakes,
        own_bare + with_larger,
        own_bare + with_smaller,
        own_lead - stakes,
    ]
    return [
        np.broadcast_to(np.array([1, -1], np.float32)[:, None, None], stakes.shape),
        np.tanh(stakes / _STAKE),
        *map(np.sign, margins),
        *(np.tanh(each / _STAKE) for each in margins),
    ]


def _threat_inputs(batch: StateBatch) -> list[Array]:
    """Return what each die can do to the other row and suffer from it: now, and once rerolled."""
    table, rows = batch.facts, batch.rows
    is_open = table[:, facts.Counts._fields.index("falls_alone"), None]
    shows, will_show = table[:, facts.SHOWS] * is_open, table[:, facts.WILL_SHOW] * is_open
    pairs = rows[:, :, None] * len(table) + rows[::-1, None]  # [side, attacker, target, state]
    now = (table[:, facts.TAKES] @ shows.T).take(pairs)
    later = (table[:, facts.WILL_TAKE] @ shows.T).take(pairs)
    one_day = (table[:, facts.WILL_TAKE] @ will_show.T).take(pairs)
    alone = 1 - (1 - now).prod(1)[::-1]
    is_rolled = ~batch.is_unrolled
    totals = _totals(batch["least"], batch["most"] * is_rolled, batch["subtracts"] > 0)
    together = _chance_among(batch, totals[::-1]) * batch["falls_to_group"]
    sweeps = batch["sweeps"]
    if sweeps.any():
        values = batch["value"] * is_rolled * batch["falls_alone"]
        sweeps = sweeps * _chance_among(batch, _totals(values, values, np.array(False))[::-1])
    return [
        now.sum(2) / 3,
        (now * np.tanh(batch.stakes[::-1, None] / _STAKE)).max(2),
        later.sum(2) / 3,
        one_day.sum(2) / 3,
        sweeps,
        alone,
        together,
        alone + (1 - alone) * together,
        now.sum(1)[::-1] / 3,
        1 - (1 - later).prod(1)[::-1],
        one_day.sum(1)[::-1] / 3,
    ]


def _totals(least: Array, most: Array, subtracts: Array) -> Array:
    """Return the totals that two or more dice of each row can make, as the bits of a number.

    Each die adds any amount from its `least` to its `most`, or is left out if that is 0.
    """
    joins = most > 0
    low, high = (np.minimum(each * joins, facts.VALUES).astype(np.uint64) for each in (least, most))
    subtracts = np.broadcast_to(subtracts, most.shape)
    # For each row: the totals of one die or more, and those of two or more.
    made = np.zeros((2, *most[:, 0].shape), np.uint64)
    for at in range(most.shape[1]):
        before = np.array([made[0] | (_ONE << np.uint64(_ZERO)), made[0]]) * joins[:, at]
        added, spread, step = before << low[:, at], high[:, at] - low[:, at], _ONE
        while spread.any():
            shift = np.minimum(spread, step)
            added, spread, step = added | (added << shift), spread - shift, step + step
        made |= added | ((before >> high[:, at]) * subtracts[:, at])
    totals: Array = made[1] >> np.uint64(_ZERO)
    return totals


def _chance_among(batch: StateBatch, totals: Array) -> Array:
    """Return the share of each die's possible values that are among these totals of its side."""
    bits = _ONE << np.arange(facts.VALUES, dtype=np.uint64)
    values = ((batch.facts[:, facts.SHOWS] > 0) @ bits).take(batch.rows)
    found, possible = np.bitwise_count(totals[:, None] & values), np.bitwise_count(values)
    share: Array = found / np.maximum(possible, 1, dtype=np.float32)
    return share
