"""Simulate first rounds between two buttons, which swap seats after each round.

This runs in the child process.
"""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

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
    pair: ButtonPair, found: SimulationResults
) -> Iterator[tuple[SimulationResults, float]]:
    """Play on from `found`, and yield the results and the fraction done after each move."""
    while found.share_done < 1:
        # Seeded afresh for each step, so that the result does not depend on where slices end.
        found = _play_one_move(pair, found, Random(f"{pair} {found.moves}"))
        yield found, found.share_done


def _play_one_move(pair: ButtonPair, found: SimulationResults, random: Random) -> SimulationResults:
    chance, plans = RandomChance(random.getrandbits(64)), list(found.plans)
    sides = (1, 0) if found.rounds % 2 else (0, 1)  # by seat
    if found.position is None:
        buttons = [Button(f"Side {side}", pair[side].recipe, pair[side].special) for side in sides]
        position, events = start(buttons, chance)
    else:
        seat = found.position.to_act[0]
        action, plans[sides[seat]] = _choose_action(
            pair, found.position, plans[sides[seat]], random
        )
        position, events = apply(found.position, seat, action, chance)
    found = replace(found, plans=(plans[0], plans[1]), moves=found.moves + 1)
    ended = next((event for event in events if isinstance(event, RoundEnded)), None)
    if not ended and found.round_moves < MAX_ROUND_MOVES:
        return replace(found, position=position, round_moves=found.round_moves + 1)
    return _count_round(found, sides[ended.winners[0]] if ended and ended.winners else None)


def _count_round(found: SimulationResults, winner: int | None) -> SimulationResults:
    wins = (found.wins[0] + (winner == 0), found.wins[1] + (winner == 1))
    return SimulationResults(wins, found.draws + (winner is None), found.plans, found.moves)


def _choose_action(
    pair: ButtonPair, position: Position, plan: PreRollChoices, random: Random
) -> tuple[Action, PreRollChoices]:
    """Return the next action, and the side's updated choices.

    Choices before the roll are computed only once, unless a recipe changes in every game.
    """
    seat = position.to_act[0]
    if position.phase is Phase.AUXILIARY and not has_random_recipe(pair):
        answer = plan.auxiliary or appraise(position, seat)[0].action
        return answer, replace(plan, auxiliary=answer)
    if position.phase is Phase.CHOOSE and not has_random_recipe(pair):
        sizes = plan.sizes or _rank_sizes(position, seat)
        return sizes[0][0], replace(plan, recipe=position.seats[seat].recipe, sizes=sizes)
    return PLAYERS["quick"](position, seat, random), plan


def _rank_sizes(position: Position, seat: int) -> tuple[tuple[Choose, float], ...]:
    tried = appraise(position, seat)
    return tuple((each.action, each.chance) for each in tried if isinstance(each.action, Choose))
