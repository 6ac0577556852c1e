"""Make the shipped puzzles, from rounds that the computer plays between shipped buttons."""

import argparse
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from math import prod
from pathlib import Path
from random import Random

from buttonmen import Action, Button, Pass, Position, RandomChance, apply, parse_recipe, start
from buttonmen.catalogue import original_sets, published_sets
from buttonmen.commands.shared import MAX_SEED, integer_parser, progress_bar
from buttonmen.computer import PLAYERS
from buttonmen.computer.move_evaluation import QUICK_EFFORT, rank_moves
from buttonmen.narration import die_name
from buttonmen.puzzles import Puzzle
from buttonmen.puzzles.finding import find_puzzle, is_candidate, is_solvable
from buttonmen.puzzles.shipped import SHIPPED_FILE, write_puzzles
from buttonmen.puzzles.themes import ACTING_SKILLS
from buttonmen.score_margins import cannot_be_caught

MAX_PUZZLES = 5000
ROUNDS_PER_PAIRING = 10
BUDGET = 10_000
# By the number of dice: the estimated gap that makes a position worth solving.
MIN_ESTIMATED_GAP = {3: 0.05, 4: 0.05, 5: 0.07, 6: 0.12}
MAX_WAYS_TO_FALL = 400_000  # of all the dice together. With more, it would be over the budget
MAX_SHARES = {3: 0.15, 6: 0.08}  # by the number of dice: the smallest are alike, the largest slow


def button_pools() -> list[list[Button]]:
    """Return lists of buttons to draw from: one for each skill, and several of all buttons."""
    buttons = [
        Button(entry.name, entry.recipe)
        for each in (*published_sets(), *original_sets())
        for entry in each.buttons
        if not entry.waits_for and not entry.special
        if sum(not is_solvable(die.sized(4)) for die in parse_recipe(entry.recipe)) <= 1
    ]
    by_skill = [
        [button for button in buttons if any(map(skill.on, parse_recipe(button.recipe)))]
        for skill in ACTING_SKILLS
    ]
    return [*filter(None, by_skill), *[buttons] * 2 * len(by_skill)]


def openings(buttons: Sequence[Button], random: Random) -> Iterator[Position]:
    """Yield a few first rounds just after the roll. The sizes are chosen only once."""
    chance, chosen = RandomChance(random.getrandbits(64)), dict[Position, Action]()
    for _ in range(ROUNDS_PER_PAIRING):
        position = start(buttons, chance).position
        while not position.phase.is_rolled and position.round == 1:
            seat = position.to_act[0]
            if position not in chosen:
                chosen[position] = PLAYERS["quick"](position, seat, random)
            position = apply(position, seat, chosen[position], chance).position
        yield position


def likely_puzzles(position: Position, random: Random) -> Iterator[Position]:
    """Play the round, and yield each turn on which a move that is not greedy may stand out.

    Turns that cannot be puzzles are played greedily, for speed.
    """
    chance = RandomChance(random.getrandbits(64))
    while position.round == 1:
        seat, (first, second) = position.to_act[0], position.seats
        if _dice_count(position) in MIN_ESTIMATED_GAP and is_candidate(position):
            if cannot_be_caught(first, second) or cannot_be_caught(second, first):
                return
            best, *others = rank_moves(position, seat, QUICK_EFFORT)
            action, needed = best.action, MIN_ESTIMATED_GAP[_dice_count(position)]
            stands_out = others and best.chance - others[0].chance >= needed
            may_pass = others and Pass() in (action, *(each.action for each in others))
            if may_pass or (stands_out and action != PLAYERS["greedy"](position, seat, random)):
                yield position
        else:
            action = PLAYERS["greedy"](position, seat, random)
        position = apply(position, seat, action, chance).position


def _dice_count(position: Position) -> int:
    return sum(len(seat.dice) for seat in position.seats)


def likeness(position: Position) -> Hashable:
    """Return a key that is equal for turns with the same dice, whatever they show."""
    (mover,) = position.to_act
    return tuple(tuple(sorted(map(die_name, position.seats[n].dice))) for n in (mover, 1 - mover))


def make_puzzles(seed: int) -> Iterator[Puzzle]:
    """Yield puzzles without end. No two share their buttons, their dice or their explanation."""
    random, pools = Random(seed), button_pools()
    sizes, seen = Counter[int](), set[Hashable]()
    while True:
        buttons = [random.choice(random.choice(pools)) for _ in range(2)]
        if frozenset(buttons) in seen:
            continue
        rounds = openings(buttons, random)
        for position in (turn for each in rounds for turn in likely_puzzles(each, random)):
            size = _dice_count(position)
            ways = prod(die.ways_to_fall for seat in position.seats for die in seat.dice)
            is_surplus = sizes[size] > MAX_SHARES.get(size, 1) * sizes.total()
            if is_surplus or ways > MAX_WAYS_TO_FALL or likeness(position) in seen:
                continue
            puzzle = find_puzzle(position, BUDGET)
            if puzzle and puzzle.explanation not in seen:
                seen |= {frozenset(buttons), likeness(position), puzzle.explanation}
                sizes[size] += 1
                yield puzzle
                break


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.puzzles", description=__doc__)
    parser.add_argument("--count", type=integer_parser(1, MAX_PUZZLES), default=1020)
    parser.add_argument("--seed", type=integer_parser(0, MAX_SEED), default=0)
    parser.add_argument("--output", type=Path, default=SHIPPED_FILE)
    options = parser.parse_args(arguments)
    if options.output.is_dir() or not options.output.parent.is_dir():
        parser.error(f"{options.output} must be a file in a folder that exists.")
    with progress_bar() as bar:
        puzzles = list(bar.track(islice(make_puzzles(options.seed), options.count), options.count))
    write_puzzles(options.output, puzzles)
    print(f"Wrote {len(puzzles):,} puzzles to {options.output}.")


if __name__ == "__main__":
    main()
