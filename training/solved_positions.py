"""Solve endings with every skill, to score the computer by: `python -m training.solved_positions`.

Each comes from a round that the `quick` player played between two different buttons, and has up to
three dice a side and a choice that matters. Every move and roll is followed to the round's end.
No network is trained on them. `benchmarks.solved_skills` reads the file.
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace
from rich.progress import track

from buttonmen import Action, Phase, Position, RandomChance, apply, legal_actions, storage
from buttonmen.computer import PLAYERS
from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_moves import MoveSearch, SkillEffort
from buttonmen.computer.skill_search.state_batch import StateBatch
from buttonmen.computer.skill_search.tally import Breadth
from buttonmen.computer.skill_search.turn_context import bare_seat
from buttonmen.die_properties import skills_of
from buttonmen.specials import special_of
from training.matchups import buttons_by_feature, opening, playable_buttons

FILE = Path(__file__).parent.parent / "benchmarks" / "solved_skills.jsonl.gz"
MAX_DICE = 3  # a side
EFFORT = SkillEffort(work=4_000_000, breadth=Breadth(moves=500, options=100, tries=500))
MAX_ROUNDS_A_POSITION = 30  # some skills are spent or idle by the end of a round


def features_in(position: Position) -> set[str]:
    """Return the skills on the table, and the specials that act in a round."""
    skills = {each.name for seat in position.seats for die in seat.dice for each in skills_of(die)}
    specials = (special_of(seat.button) for seat in position.seats)
    return skills | {each.title for each in specials if each.acts_in_round}


def endings(feature: str, random: Random) -> Iterator[Position]:
    """Play a round with a button that has the feature. Yield its small positions with a choice."""
    buttons = [random.choice(buttons_by_feature()[feature]), random.choice(playable_buttons())]
    if buttons[0] == buttons[1]:
        return
    position = opening(random.sample(buttons, 2), random, random.getrandbits(32))
    chance, number = RandomChance(random.getrandbits(32)), position.round
    while position.phase.is_rolled and position.round == number:
        seat = position.to_act[0]
        is_small = all(len(each.dice) <= MAX_DICE for each in position.seats)
        is_wanted = is_small and position.phase is Phase.ATTACK and feature in features_in(position)
        if is_wanted and len(list(legal_actions(position, seat))) > 1:
            yield position
        position = apply(position, seat, PLAYERS["quick"](position, seat, random), chance).position


def _no_guess(batch: StateBatch) -> tuple[Array, Array]:
    results = batch.known_results()
    return batch.for_first_seat(np.nan_to_num(results, nan=0.5)), ~np.isnan(results)


def solve(position: Position) -> list[tuple[Action, float]] | None:
    """Return the mover's exact chance after each legal move, or None if that is too much work."""
    moves = list(legal_actions(position, position.to_act[0]))
    search = MoveSearch(position, moves, EFFORT, tries=1, guess=_no_guess)
    search.solve()
    return list(zip(moves, search.chances.tolist(), strict=True)) if search.is_exact else None


def _stored(position: Position) -> object:
    """Return the position as the last round of a game, with only what that round needs."""
    seats = (
        replace(bare_seat(seat, number), dice=seat.dice, captured=seat.captured)
        for number, seat in enumerate(position.seats)
    )
    rules = replace(position.rules, wins_needed=(1, 1))
    return storage.dump(replace(position, rules=rules, seats=tuple(seats), last_scores=None))


def read_solved() -> Iterator[tuple[Position, list[tuple[Action, float]]]]:
    """Yield each position of the file, with the mover's chance after each legal move."""
    with gzip.open(FILE, "rt") as lines:
        for position, moves in map(json.loads, lines):
            solved = [(storage.load_action(move), chance) for move, chance in moves]
            yield storage.load_position(position), solved


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=30, help="for each skill and special")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", default=FILE)
    options = parser.parse_args()

    random, counts, unsolved = Random(options.seed), Counter[str](), Counter[str]()
    rarest_first = sorted(buttons_by_feature(), key=lambda name: len(buttons_by_feature()[name]))
    with gzip.open(options.out, "wt") as file:
        for feature in track(rarest_first, "Solving"):
            for _ in range(options.positions * MAX_ROUNDS_A_POSITION):
                if counts[feature] >= options.positions:
                    break
                if not (found := list(endings(feature, random))):
                    continue
                position = random.choice(found)
                moves = solve(position)
                if moves is None:
                    unsolved[feature] += 1
                elif np.ptp([chance for _, chance in moves]) > 1e-6:
                    counts.update(features_in(position))
                    solved = [(storage.dump(move), round(chance, 6)) for move, chance in moves]
                    print(json.dumps([_stored(position), solved]), file=file, flush=True)
    print(f"Too large to solve, or with a Wildcard: {unsolved.total()}, {dict(unsolved)}")


if __name__ == "__main__":
    main()
