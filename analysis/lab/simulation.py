"""Simulate first rounds between two buttons, which swap seats after each round.

This runs in the child process.
"""

from collections.abc import Iterator
from random import Random

from msgspec.structs import astuple, replace

from analysis.lab.results import (
    MAX_ROUND_MOVES,
    ButtonPair,
    PreRollChoices,
    SimulationResults,
    has_random_recipe,
)
from buttonmen import Action, Button, Choose, Phase, Position, RandomChance, apply, start
from buttonmen.computer import PLAYERS, appraise
from buttonmen.events import RoundEnded


def simulate(
    pair: ButtonPair, so_far: SimulationResults
) -> Iterator[tuple[SimulationResults, float]]:
    """Play on from `so_far`, and yield the results and the fraction done after each move."""
    seed = [astuple(button) for button in pair]
    while so_far.share_done < 1:
        # Seeded afresh for each step, so that the result does not depend on where slices end.
        so_far = _play_one_move(pair, so_far, Random(f"{seed} {so_far.moves}"))
        yield so_far, so_far.share_done


def _play_one_move(
    pair: ButtonPair, so_far: SimulationResults, random: Random
) -> SimulationResults:
    """Start a round or play its next move, and return the updated results."""
    chance, all_choices = RandomChance(random.getrandbits(64)), list(so_far.plans)
    sides = (1, 0) if so_far.rounds % 2 else (0, 1)  # by seat
    if so_far.position is None:
        buttons = [Button(f"Side {side}", pair[side].recipe, pair[side].special) for side in sides]
        position, events = start(buttons, chance)
    else:
        seat = so_far.position.to_act[0]
        action, all_choices[sides[seat]] = _choose_action(
            pair, so_far.position, all_choices[sides[seat]], random
        )
        position, events = apply(so_far.position, seat, action, chance)
    so_far = replace(so_far, plans=(all_choices[0], all_choices[1]), moves=so_far.moves + 1)
    ended = next((event for event in events if isinstance(event, RoundEnded)), None)
    if not ended and so_far.round_moves < MAX_ROUND_MOVES:
        return replace(so_far, position=position, round_moves=so_far.round_moves + 1)
    return _count_round(so_far, sides[ended.winners[0]] if ended and ended.winners else None)


def _count_round(so_far: SimulationResults, winner: int | None) -> SimulationResults:
    """Return the results with one more round won or drawn, and no round under way."""
    wins = (so_far.wins[0] + (winner == 0), so_far.wins[1] + (winner == 1))
    return SimulationResults(wins, so_far.draws + (winner is None), so_far.plans, so_far.moves)


def _choose_action(
    pair: ButtonPair, position: Position, choices: PreRollChoices, random: Random
) -> tuple[Action, PreRollChoices]:
    """Return the next action, and the side's updated choices.

    Choices before the roll are computed only once, unless a recipe changes in every game.
    """
    seat = position.to_act[0]
    if position.phase is Phase.AUXILIARY and not has_random_recipe(pair):
        answer = choices.auxiliary or appraise(position, seat)[0].action
        return answer, replace(choices, auxiliary=answer)
    own = position.seats[seat]
    if position.phase is Phase.CHOOSE and not own.asked and not has_random_recipe(pair):
        recipe = own.selected or own.recipe
        sizes = choices.sizes if choices.recipe == recipe else _rank_sizes(position, seat)
        return sizes[0][0], replace(choices, recipe=recipe, sizes=sizes)
    return PLAYERS["quick"](position, seat, random), choices


def _rank_sizes(position: Position, seat: int) -> tuple[tuple[Choose, float], ...]:
    """Return the seat's choices of sizes with their chances of winning, best first."""
    tried = appraise(position, seat)
    return tuple((each.action, each.chance) for each in tried if isinstance(each.action, Choose))
