"""Estimating each recipe's win rate from its own games, its relatives' games and the network."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from buttonmen import Button, RandomChance, apply, find_button, parse_recipe, start
from buttonmen.balance import legal_buttons
from buttonmen.computer import PLAYERS
from buttonmen.computer.die_tables import Array
from buttonmen.dice import Row
from training.tuning.luck import game_chance, opening_chances, unrolled

RIVALS = 16  # whom the network's guess is made against
USUAL_VARIANCE, USUAL_WEIGHT = 0.06, 10  # of one game less its luck, counted as so many games
OPPONENT_WEIGHT = 4  # an opponent's strength starts as so many even games

# What is expected before any game, in log odds: the guess is mostly right, each die with a skill
# shifts it alike for all fighters, and each fighter has an error that small changes mostly keep.
GUESS_SLOPE, SLOPE_SPREAD, SKILL_SPREAD, FIGHTER_SPREAD = 0.8, 0.3, 0.2, 0.4
DECAY_PER_DIE, DECAY_PER_SKILL, DECAY_PER_GUESS = 0.02, 0.4, 0.15


class Game(NamedTuple):
    button: Button
    opponent: str
    result: float
    luck: float


class Estimate(NamedTuple):
    rate: float
    error: float  # one standard error
    games: int  # with this very recipe


def log_odds(rate: float) -> float:
    rate = min(max(rate, 0.03), 0.97)
    return float(np.log(rate / (1 - rate)))


@cache
def guess(button: Button) -> float:
    """Return the log odds of winning a game, from the network's view of opening rolls alone."""
    row = _first_row(button)
    by_choice = [
        opening_chances([(own, rival) for rival in _rivals()], np.random.default_rng(0))
        for own in dict.fromkeys(_sized(row, share) for share in (0, 0.5, 1))
    ]
    return log_odds(fmean(map(game_chance, np.max(by_choice, axis=0).round(3).tolist())))


def _sized(row: Row, share: float) -> Row:
    """Return the row with each swing or option die this far through its sizes."""
    return tuple(
        die.resized(die.sizes[round(share * (len(die.sizes) - 1))]) if die.sizes else die
        for die in row
    )


@cache
def _rivals() -> list[Row]:
    return [_first_row(button) for button in Random(0).sample(legal_buttons(), RIVALS)]


def _first_row(button: Button) -> Row:
    """Return the dice that the button starts with at mid-range sizes, unrolled."""
    chance = RandomChance(0)
    position = start([button, find_button("Avis")], chance).position
    while not position.phase.is_rolled:
        seat = position.to_act[0]
        action = PLAYERS["greedy"](position, seat, Random(0))
        position = apply(position, seat, action, chance).position
    return unrolled(position.seats[0].dice)


def adjusted_results(games: Sequence[Game]) -> dict[Button, list[float]]:
    """Return each button's results, less the luck of the rolls and of the draw of opponents."""
    by_button, by_opponent = defaultdict(list), defaultdict(list)
    for game in games:
        by_button[game.button].append(game.result - game.luck)
    means = {button: fmean(results) for button, results in by_button.items()}
    for game in games:
        by_opponent[game.opponent].append(game.result - game.luck - means[game.button])
    ease = {name: sum(gaps) / (len(gaps) + OPPONENT_WEIGHT) for name, gaps in by_opponent.items()}
    usual = fmean(ease.get(button.name, 0) for button in legal_buttons())
    adjusted = defaultdict(list)
    for game in games:
        adjusted[game.button].append(game.result - game.luck - ease[game.opponent] + usual)
    return adjusted


def estimates(buttons: Sequence[Button], games: Sequence[Game]) -> list[Estimate]:
    """Return each button's estimate, by Gaussian process regression on all the games.

    Recipes that have had one name are taken to be versions of one fighter.
    """
    results = adjusted_results(games)
    every = list(dict.fromkeys([*results, *buttons]))
    known, wanted = slice(len(results)), [every.index(button) for button in buttons]
    guesses = np.array([guess(button) for button in every])
    prior, covariance = GUESS_SLOPE * guesses, _covariance(every, guesses)
    seen, noise = np.array([_observed(each) for each in results.values()]).reshape(-1, 2).T
    shared = covariance[known, wanted]
    weights = np.linalg.solve(covariance[known, known] + np.diag(noise), shared)
    rates = 1 / (1 + np.exp(-prior[wanted] - (seen - prior[known]) @ weights))
    errors = np.sqrt(covariance[wanted, wanted] - (shared * weights).sum(0)) * rates * (1 - rates)
    counts = (len(results.get(button, ())) for button in buttons)
    return list(map(Estimate, rates.tolist(), errors.tolist(), counts))


def _observed(results: Sequence[float]) -> tuple[float, float]:
    """Return the log odds of the mean result, and their variance."""
    count, mean = len(results), fmean(results)
    squares = sum((each - mean) ** 2 for each in results)
    variance = (squares + USUAL_VARIANCE * USUAL_WEIGHT) / (count - 1 + USUAL_WEIGHT)
    rate = min(max(mean, 0.15), 0.85)
    return log_odds(mean), variance / count / (rate * (1 - rate)) ** 2


def _covariance(buttons: Sequence[Button], guesses: Array) -> Array:
    """Return how the errors of the buttons' guesses are expected to go together."""
    skills = [Counter("".join(die.skills for die in parse_recipe(b.recipe))) for b in buttons]
    dice = [Counter(re.split(r"\s+", button.recipe)) for button in buttons]
    codes = sorted(set().union(*skills))
    counts = np.sqrt([[each[code] for code in codes] for each in skills])
    covariance: Array = FIGHTER_SPREAD**2 + SKILL_SPREAD**2 * counts @ counts.T
    covariance += SLOPE_SPREAD**2 * np.outer(guesses, guesses)
    names = np.array([button.name for button in buttons])
    for a, b in np.argwhere(names[:, None] == names):
        distance = DECAY_PER_GUESS * abs(guesses[a] - guesses[b])
        for decay, parts in ((DECAY_PER_DIE, dice), (DECAY_PER_SKILL, skills)):
            distance += decay * ((parts[a] - parts[b]) + (parts[b] - parts[a])).total()
        covariance[a, b] += FIGHTER_SPREAD**2 * np.exp(-distance)
    return covariance
