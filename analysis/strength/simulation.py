"""Play the games of a balance check a move at a time, so that no recipe can hold up the worker.

This runs in the child process.
"""

import time
from collections.abc import Iterator
from itertools import islice
from random import Random

from msgspec.structs import replace

from analysis.strength.results import MAX_GAME_MOVES, Effort, StrengthResults
from buttonmen import Button, RandomChance, apply, start
from buttonmen.balance import Matchup, matchups
from buttonmen.computer import PLAYERS
from buttonmen.win_rates import WinRate


def simulate(
    recipe: str, seed: int, effort: Effort, so_far: StrengthResults
) -> Iterator[tuple[StrengthResults, float]]:
    """Play on from `so_far`, and yield the results and the fraction done after each move."""
    games = islice(_matchups(Button("Design", recipe), seed), so_far.record.games, None)
    matchup = next(games)
    while True:
        began = time.process_time()
        so_far = _play_one_move(matchup, so_far)
        so_far = replace(so_far, seconds=so_far.seconds + time.process_time() - began)
        yield so_far, so_far.share_done(effort)
        if so_far.share_done(effort) == 1:
            return
        if so_far.position is None:
            matchup = next(games)


def _matchups(design: Button, seed: int) -> Iterator[Matchup]:
    """Yield the same opponents and dice seeds for every design.

    So a change to a recipe that makes no difference in play brings no new luck.
    """
    blank = Button("", "")
    for each in matchups(blank, seed):
        first, second = (design if button == blank else button for button in each.buttons)
        yield Matchup((first, second), each.seat, each.seed)


def _play_one_move(matchup: Matchup, so_far: StrengthResults) -> StrengthResults:
    """Start the game or play its next move, and count it if that ends it."""
    # Seeded afresh for each move, so that the result does not depend on where slices end.
    random = Random(f"{matchup.seed} {so_far.game_moves}")
    chance, position = RandomChance(random.getrandbits(64)), so_far.position
    if position is None:
        position = start(matchup.buttons, chance).position
    else:
        seat = position.to_act[0]
        action = PLAYERS["quick"](position.view_for([seat]), seat, random)
        position = apply(position, seat, action, chance).position
    if position.to_act and so_far.game_moves < MAX_GAME_MOVES:
        return replace(so_far, position=position, game_moves=so_far.game_moves + 1)
    record = so_far.record + WinRate.of_game(position.winner, matchup.seat)
    return StrengthResults(record, so_far.seconds)
