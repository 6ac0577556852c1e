"""Train the network that sees every skill, from scratch: `python -m training.skill_self_play`.

Buttons play each other by the full rules and the network's own choice of move. A rolled state's
target is the network's estimate after the best move, and an unrolled one's is its average.
"""

import argparse
import gc
from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np
from rich.progress import track

from buttonmen import Button, Phase, Position
from buttonmen.balance import legal_buttons
from buttonmen.computer import skill_search
from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_search.face_facts import SKILL_CODES
from buttonmen.computer.skill_search.network import WEIGHTS_FILE, Weights, estimate
from buttonmen.computer.skill_search.network_inputs import Inputs, inputs_of
from buttonmen.computer.skill_search.round_states import RoundStates, State, Successors
from buttonmen.computer.skill_search.state_batch import StateBatch
from buttonmen.computer.skill_search.tally import Breadth
from buttonmen.computer.skill_search.turn_context import has_reaction, opening_context
from buttonmen.computer.skill_search.unrolled import faces_of
from training.adam import Adam
from training.matchups import (
    HARDEST_SKILLS,
    buttons_by_feature,
    buttons_with,
    opening,
    playable_buttons,
    with_added_skills,
)
from training.skill_network import Memory, random_weights, slopes

ROUNDS = 40  # of one match-up
LINEUPS = 4  # choices of sizes in one match-up
BREADTH = Breadth(moves=24, options=4, tries=12)
MAX_TURNS = 30
UNSCORED_FRACTION = 0.08  # of match-ups, as in the formats where the last die standing wins
HANDICAP_FRACTION = 0.4  # of rounds, which start nearer to level, as lopsided ones teach little
EXPLORATION_RATE = 0.15  # of moves, so that it also learns what is wrong with the bad ones
SETTLED = 0.004  # a round whose chance is this near to 0 or 1 is mostly played no further
ROLLS = 4  # that the network is asked about, to average out the luck of the one that is played
REUSE, BATCH = 3, 512
REMEMBERED_FRACTION = 0.15  # of all examples so far
FIRST_LEARNING_RATE, LAST_LEARNING_RATE = 2e-3, 1e-5


def random_matchup(random: Random) -> list[Button]:
    """Return two buttons. Many are drawn by skill or special, so that the rare ones are met too."""
    kinds = list(buttons_by_feature().values())

    def draw() -> Button:
        by_kind = random.choice(kinds)
        pools = [
            by_kind,
            by_kind,
            buttons_with(*HARDEST_SKILLS),
            playable_buttons(),
            legal_buttons(),
        ]
        pool: Sequence[Button] = random.choice(pools)
        button = random.choice(pool)
        return with_added_skills(button, random) if random.random() < 0.25 else button

    return [draw(), draw()]


def first_state(states: RoundStates, position: Position, random: Random) -> State:
    """Return the state in which a round begins, sometimes with a lead for the smaller button."""
    first, second = position.seats
    state = states.state_of(position)
    mover = position.to_act[0]
    if position.phase is Phase.ATTACK and has_reaction(position.seats[1 - mover].dice):
        # Sizes are judged by such states, without asking whether Focus could win the initiative.
        context = opening_context((first, second), mover, may_react=True)
        state = states.state(context, first.dice, second.dice, 0)
    if states.table.is_scored and random.random() < HANDICAP_FRACTION:
        gap = sum(die.size for die in second.dice) - sum(die.size for die in first.dice)
        return *state[:3], round(random.gauss(-gap / 2, 20))
    return state


class Matchup:
    """Rounds between two buttons, which are played side by side, a move at a time."""

    def __init__(self, weights: Weights, seed: int) -> None:
        self.weights, self.random, self.rng = weights, Random(seed), np.random.default_rng(seed)
        self.states = RoundStates(self.random.random() > UNSCORED_FRACTION, BREADTH)

    def play(self) -> tuple[Inputs, Array]:
        """Return the inputs of the states that came up, and the mover's target chance in each."""
        random, buttons = self.random, random_matchup(self.random)
        lineups = [random.random() for _ in range(LINEUPS)]
        positions = (
            opening(buttons, Random(lineups[n % LINEUPS]), random.getrandbits(32))
            for n in range(ROUNDS)
        )
        rolled = [first_state(self.states, p, random) for p in positions if p.phase.is_rolled]
        unrolled, seen, targets = list[State](), list[State](), []
        for _ in range(MAX_TURNS):
            if not rolled:
                break
            best, chosen = self._move(rolled)
            seen += rolled
            targets.append(best)
            if unrolled:
                seen += unrolled
                targets.append(best - self._luck(unrolled, rolled))
            unrolled, rolled = chosen, [*map(self._roll, chosen)]
        batch = StateBatch.of(self.states, seen)
        is_open = np.flatnonzero(np.isnan(batch.known_results()))
        chances = batch.for_first_seat(np.concatenate(targets))
        return inputs_of(batch.select(is_open)), chances[is_open]

    def _move(self, rolled: Sequence[State]) -> tuple[Array, list[State]]:
        """Return seat 0's chance after each state's best move, and the states that go on."""
        turns = [self.states.choices(state) for state in rolled]
        moves: list[Successors] = [move for _, some in turns for move in some]
        odds, after = zip(*[each for move in moves for each in move], strict=True)
        chances, is_known = estimate(StateBatch.of(self.states, after), self.weights)
        lengths, counts = [*map(len, moves)], [len(some) for _, some in turns]
        first_state, first_move = (np.cumsum([0, *each[:-1]]) for each in (lengths, counts))
        signs = np.array([1 - 2 * mover for mover, _ in turns])
        liking = np.add.reduceat(chances * odds, first_state) * signs.repeat(counts)
        best = np.maximum.reduceat(liking, first_move) * signs
        noise = np.where(self.rng.random(len(turns)) < EXPLORATION_RATE, 0.4, 0.01).repeat(counts)
        liking += noise * self.rng.random(len(moves))
        chosen = []
        for start, number in zip(first_move.tolist(), counts, strict=True):
            move = start + int(liking[start : start + number].argmax())
            places = range(first_state[move], first_state[move] + lengths[move])
            (at,) = self.random.choices(places, odds[places.start : places.stop])
            is_settled = min(chances[at], 1 - chances[at]) < SETTLED and self.random.random() < 0.6
            if not is_known[at] and not is_settled:
                chosen.append(after[at])
        return best, chosen

    def _roll(self, state: State) -> State:
        table = self.states.table

        def landed(face: int) -> int:
            if table.ways[face] == 1:
                return face
            dice, odds = zip(*faces_of(table.faces[face]), strict=True)
            return table.number(self.random.choices(dice, odds)[0])

        return state[0], tuple(map(landed, state[1])), tuple(map(landed, state[2])), state[3]

    def _luck(self, unrolled: Sequence[State], rolled: Sequence[State]) -> Array:
        """Return how much better for seat 0 each roll looks than others that could have come."""
        batch = StateBatch.of(self.states, unrolled)
        others = batch.rolled(ROLLS, self.rng.random(batch.faces.shape))
        usual = estimate(others, self.weights)[0].reshape(-1, ROLLS).mean(1)
        luck: Array = estimate(StateBatch.of(self.states, rolled), self.weights)[0] - usual
        return luck


def train(matchups: int, seed: int) -> Weights:
    """Train a new network."""
    rng = np.random.default_rng(seed)
    states = RoundStates(True, BREADTH)
    position = opening(legal_buttons()[:2], Random(0), 0)
    example = inputs_of(StateBatch.of(states, [states.state_of(position)]))
    weights, memory = random_weights(example, rng), Memory(example)
    adam = Adam(weights)
    for number in track(range(matchups), "Playing and learning"):
        memory.add(*Matchup(weights, int(rng.integers(1 << 32))).play())
        rate = np.interp(number / matchups, [0.1, 1], [FIRST_LEARNING_RATE, LAST_LEARNING_RATE])
        latest = min(memory.examples, max(int(memory.examples * REMEMBERED_FRACTION), 20_000))
        while adam.steps * BATCH < memory.examples * REUSE:
            adam.step(slopes(weights, *memory.draw(BATCH, latest, rng)), float(rate))
    return weights


def save(weights: Weights, path: Path) -> None:
    halves = {name: each.astype(np.float16) for name, each in weights._asdict().items()}
    np.savez(path, allow_pickle=False, skills=np.array(SKILL_CODES), **halves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matchups", type=int, default=16_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", default=Path(skill_search.__file__).with_name(WEIGHTS_FILE))
    options = parser.parse_args()
    gc.set_threshold(50_000)  # it makes millions of small tuples, and few cycles
    save(train(options.matchups, options.seed), options.out)


if __name__ == "__main__":
    main()
