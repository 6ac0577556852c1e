"""Playing single rounds between published buttons, for the computer's benchmarks."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, stdev

from buttonmen import Button, RandomChance, apply, start
from buttonmen.events import RoundEnded
from buttonmen.simulation import Player


def first_round(buttons: Sequence[Button], players: Sequence[Player], seed: int) -> float:
    """Play one round, and return 1 if seat 0 wins it, 0.5 for a draw and 0 for a loss."""
    chance, luck = RandomChance(seed), Random(seed)
    position, events = start(buttons, chance)
    while not (ends := [event for event in events if isinstance(event, RoundEnded)]):
        seat = position.to_act[0]
        action = players[seat](position.view_for([seat]), seat, luck)
        position, events = apply(position, seat, action, chance)
    return float(ends[0].winners == (0,)) if ends[0].winners else 0.5


def with_margin(results: Sequence[float]) -> str:
    """Return the mean and its 95% interval as text."""
    return f"{fmean(results):.1%} ± {196 * stdev(results) / len(results) ** 0.5:.1f}"
