"""Playing a game and measuring the luck of its rolls, so that it can be taken off the result.

A roll's luck is the network's chance after it, less the mean over the ways it could have fallen.
That averages zero however wrong the network is, so the result less the luck has the same mean as
the result, and far less noise.
"""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from buttonmen import Action, Position, RandomChance, apply, start
from buttonmen.balance import Matchup
from buttonmen.computer import PLAYERS
from buttonmen.computer import batch_rules as rules
from buttonmen.computer.batch_rules import PositionBatch
from buttonmen.computer.die_tables import UNROLLED, Array, DieTables
from buttonmen.computer.move_evaluation import as_batch
from buttonmen.computer.move_outcomes import (
    MoveOutcome,
    SimplePosition,
    depends_on_roll,
    outcome_of,
    trim_rows,
    with_rerolls_undone,
)
from buttonmen.computer.neural_network import trained_layers
from buttonmen.computer.search import Search
from buttonmen.dice import Row
from buttonmen.events import RoundEnded
from buttonmen.randomness import DrawReason
from buttonmen.skills.chaotic import CHAOTIC

OPENINGS, REROLLS = 48, 12  # sampled for each mean
REPLAYS = 6  # of a move whose rolls decide more than the dice's next values


class _Round(NamedTuple):
    wins: tuple[int, int]  # before it, the measured seat's first
    rows: tuple[Row, Row]  # as they were rolled
    outcomes: list[tuple[float, MoveOutcome]]  # the weighted sum of their worth is the later luck


class _NotedChance(RandomChance):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.whys: set[DrawReason] = set()

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        self.whys.add(why)
        return super().pick(options, why)


def play(matchup: Matchup) -> tuple[float, float]:
    """Return the seat's result, which is 1, ½ or 0, and how much of it was luck."""
    random, us = Random(matchup.seed), matchup.seat
    chance, rounds = RandomChance(random.getrandbits(64)), dict[int, _Round]()
    position = start(matchup.buttons, chance).position
    while position.to_act:
        seat = position.to_act[0]
        if not position.phase.is_rolled:
            action = PLAYERS["quick"](position, seat, random)
            position = apply(position, seat, action, chance).position
            continue
        wins = position.wins[us], position.wins[1 - us]
        rows = position.seats[us].dice, position.seats[1 - us].dice
        outcomes = rounds.setdefault(position.round, _Round(wins, rows, [])).outcomes
        action = PLAYERS["quick"](position, seat, random)
        others = _replays(position, action, us, random)
        position, events = apply(position, seat, action, chance)
        if others:
            outcomes.append((1, outcome_of(position, us, events)))
            outcomes.extend((-1 / len(others), each) for each in others)
    result = 0.5 if position.winner is None else float(position.winner == us)
    rng = np.random.default_rng(matchup.seed)
    return result, _luck(list(rounds.values()), rng)


def _replays(position: Position, action: Action, us: int, random: Random) -> list[MoveOutcome]:
    """Return other outcomes of the move, with plain rerolls left unrolled; none if it is sure."""
    outcomes: list[MoveOutcome] = []
    for _ in range(REPLAYS):
        chance = _NotedChance(random.getrandbits(64))
        after, events = apply(position, position.to_act[0], action, chance)
        rolls_matter = any(map(depends_on_roll, events))
        is_over = any(isinstance(event, RoundEnded) for event in events)
        if not outcomes and (not chance.whys or (is_over and not rolls_matter)):
            return []
        if not rolls_matter and chance.whys <= {DrawReason.REROLL, DrawReason.SIZE}:
            after = with_rerolls_undone(after, events)
        outcomes.append(outcome_of(after, us, events))
        if len(outcomes) == 1 and not rolls_matter and chance.whys == {DrawReason.REROLL}:
            break
    return outcomes


def _luck(rounds: Sequence[_Round], rng: np.random.Generator) -> float:
    """Return the luck of all the rounds, each weighted by how much the game hung on it."""
    expected = opening_chances([(unrolled(a), unrolled(b)) for _, (a, b), _ in rounds], rng)
    luck = opening_chances([each.rows for each in rounds], rng, deals=1) - expected
    weighted = [(at, *pair) for at, each in enumerate(rounds) for pair in each.outcomes]
    if weighted:
        places, weights, outcomes = zip(*weighted, strict=True)
        np.add.at(luck, np.array(places), np.array(weights) * _worth(outcomes, rng))
    total = 0.0
    for each, chance, amount in zip(rounds, expected.round(2).tolist(), luck.tolist(), strict=True):
        won, lost = each.wins
        total += amount * (game_chance(chance, won + 1, lost) - game_chance(chance, won, lost + 1))
    return total


@cache
def game_chance(round_chance: float, won: int = 0, lost: int = 0) -> float:
    """Return the chance of being first to three round wins."""
    if 3 in (won, lost):
        return float(won == 3)
    ahead, behind = (
        game_chance(round_chance, won + 1, lost),
        game_chance(round_chance, won, lost + 1),
    )
    return round_chance * ahead + (1 - round_chance) * behind


def unrolled(row: Row) -> Row:
    """Return the row about to be rolled. A die whose roll the tables do not follow stays."""
    return tuple(
        die if die.wild or CHAOTIC.on(die) else replace(die, value=UNROLLED) for die in row
    )


def opening_chances(
    pairs: Sequence[tuple[Row, Row]], rng: np.random.Generator, deals: int = OPENINGS
) -> Array:
    """Return the network's chance that the first of each pair of rows wins a round."""
    trimmed = (trim_rows(*pair) for pair in pairs)
    positions = [SimplePosition(own, theirs, 0, 0, True) for (own, _), (theirs, _) in trimmed]
    tables, batch = _rolled(positions, np.full(len(pairs), deals), rng)
    first = rules.initiative(tables, batch)
    chances = Search(tables, trained_layers(), np.inf).estimate(batch.turned(first < 0))
    means: Array = (0.5 + first * (chances - 0.5)).reshape(-1, deals).mean(1)
    return means


def _worth(outcomes: Sequence[MoveOutcome], rng: np.random.Generator) -> Array:
    """Return the measured seat's chance in each outcome, averaged over any dice yet to roll."""
    worth = np.array([each.settled for each in outcomes], float)
    if positions := [each.remaining for each in outcomes if each.remaining]:
        is_open = [any(die.value == UNROLLED for die in s.mover + s.other) for s in positions]
        counts = np.where(is_open, REROLLS, 1)
        tables, batch = _rolled(positions, counts, rng)
        chances = Search(tables, trained_layers(), np.inf).look_ahead(batch, 1)
        means = rules.mean_per_position(chances, counts)
        is_ours = [each.is_ours for each in positions]
        worth[[bool(each.remaining) for each in outcomes]] += np.where(is_ours, means, 1 - means)
    return worth


def _rolled(
    positions: Sequence[SimplePosition], counts: Array, rng: np.random.Generator
) -> tuple[DieTables, PositionBatch]:
    """Return `counts` fair rolls of each position, in which each die's faces are spread evenly."""
    tables = DieTables(die for each in positions for die in each.mover + each.other)
    parent = np.repeat(np.arange(len(positions)), counts)
    batch = as_batch(tables, positions).select(parent)
    for faces in (*batch.own, *batch.theirs):
        shuffled = np.argsort(parent + rng.random(len(parent))) - (counts.cumsum() - counts)[parent]
        spread = (shuffled + rng.random(len(parent))) / counts[parent]
        faces[:] = tables.rolls[tables.start[faces] + (spread * tables.ways[faces]).astype(int)]
    return tables, batch
