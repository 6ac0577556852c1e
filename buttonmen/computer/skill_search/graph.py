"""A best-first search: it grows a graph of states where they matter most to the first move.

Every state starts with the network's estimate. Expanding one with unrolled dice adds their rolls,
and expanding a rolled one adds its moves. A failed Trip can repeat a state, so chances are passed
back through the graph until they settle. Once nothing is left to expand, they are exact.
"""

from array import array
from collections.abc import Callable, Sequence

import numpy as np

from buttonmen.computer.die_tables import Array
from buttonmen.computer.skill_search.round_states import (
    RoundStates,
    State,
    Successors,
)
from buttonmen.computer.skill_search.state_batch import StateBatch
from buttonmen.computer.skill_search.tally import STATE_COST

# Returns seat 0's chance in each state, and whether that is known and no estimate.
Guess = Callable[[StateBatch], tuple[Array, Array]]

MIN_ROLLS = 8  # in a sample
DOUBT = 0.025  # a move that looks this much worse than the best gets 1 / e of its attention
NEGLECT = 1e-4  # the least attention that any move gets, so that small endings are solved
EVEN_TRUST = 32  # a sample of so many rolls is about as good as the network's own average
TOLERANCE, EXACT_TOLERANCE = 3e-4, 1e-8
MAX_SWEEPS, MAX_EXACT_SWEEPS = 24, 2000


class Graph:
    """The states that follow some first moves, with seat 0's chance in each.

    A node is a state. A rolled node has a choice for each move, and an unrolled one has just one.
    A choice has an edge to each node that it can lead to.
    """

    def __init__(self, states: RoundStates, moves: Sequence[Successors], guess: Guess) -> None:
        self.states, self._guess, self._first_moves = states, guess, len(moves)
        self._numbers: dict[State, int] = {}
        self._nodes: list[State] = []
        self._guesses, self._chances = np.zeros(0), np.zeros(0)
        self._ways = np.zeros(0)  # to fall, or 0 if the node's result is known
        self._done = np.zeros(0)  # how many of those are in the graph; for a rolled node, 0 or 1
        # For each node that is expanded: its number, its first choice, and 1 or -1 for its mover.
        self._expanded, self._first_choice, self._signs = array("q"), array("q"), array("q")
        self._offsets = array("d")  # for each choice: what is added to the mean of its edges
        self._edge_choice, self._edge_node, self._edge_odds = array("q"), array("q"), array("d")
        self._rolls: dict[int, tuple[int, int, int]] = {}  # by node: its choice, and edges from, to
        self._worth = np.zeros(0)  # of each choice
        self.is_settled = False  # it is complete, and its chances have stopped changing
        for move in moves:
            self._add_choice(move)
        self._estimate_new_nodes()
        self._settle()

    @property
    def chances(self) -> Array:
        """Seat 0's chance after each first move."""
        return self._worth[: self._first_moves].clip(0, 1)

    @property
    def is_complete(self) -> bool:
        """True if nothing is left to expand."""
        return bool((self._done >= self._ways).all())

    def grow(self, attention: Array, expansions: float, until: float) -> None:
        """Expand about so many rolled states, shared among the first moves by `attention`.

        Stop early if the states' work reaches `until`.
        """
        open_nodes = np.flatnonzero(self._done < self._ways)
        chances = self._chances[open_nodes].clip(0, 1)
        weights = self._reach(attention)[open_nodes] * (np.sqrt(chances * (1 - chances)) + 0.02)
        wanted = _allot(weights, self._ways[open_nodes], self._done[open_nodes], expansions)
        chosen = np.flatnonzero(wanted)
        chosen = chosen[np.argsort(-weights[chosen] / wanted[chosen], kind="stable")]
        self._open(open_nodes[chosen], wanted[chosen], until)
        self._settle()

    def grow_everywhere(self, until: float) -> None:
        """Expand every state that is not yet. The chances change only once none is left."""
        open_nodes = np.flatnonzero(self._done < self._ways)
        if self.states.tally.work + STATE_COST * self._ways[open_nodes].max() > until:
            self.states.tally.work = until
        self._open(open_nodes, self._ways[open_nodes], until)
        if self.is_complete:
            self._settle()

    # Adding to the graph

    def _open(self, nodes: Array, counts: Array, until: float) -> None:
        """Give each of these nodes so many rolls, and add the moves after each roll."""
        samples, opened = [], set[int]()
        for node, count in zip(nodes.tolist(), counts.tolist(), strict=True):
            if self.states.tally.work >= until:
                break
            rolled = [node]
            if self._ways[node] > 1:
                rolled = self._roll(node, int(count))
                if count < self._ways[node]:
                    samples.append(node)
                self._done[node] = count
            for each in rolled:
                is_new = each >= len(self._done) or self._done[each] < self._ways[each]
                if is_new and each not in opened and self._expand(each, until):
                    opened.add(each)
        self._estimate_new_nodes()
        self._done[list(opened)] = 1
        for node in samples:
            self._correct_sample(node)

    def _add_choice(self, successors: Successors) -> None:
        self._offsets.append(0)
        self._add_edges(len(self._offsets) - 1, successors)

    def _add_edges(self, choice: int, successors: Sequence[tuple[float, State]]) -> None:
        numbers, nodes = self._numbers, self._nodes
        for odds, state in successors:
            number = numbers.setdefault(state, len(nodes))
            if number == len(nodes):
                nodes.append(state)
            self._edge_choice.append(choice)
            self._edge_node.append(number)
            self._edge_odds.append(odds)

    def _begin_choices(self, node: int, mover: int) -> None:
        self._expanded.append(node)
        self._first_choice.append(len(self._offsets))
        self._signs.append(-1 if mover else 1)

    def _expand(self, node: int, until: float) -> bool:
        """Add the moves of a rolled node and return True, unless the work reaches `until` first."""
        if self.states.tally.work >= until:
            return False
        mover, choices = self.states.choices(self._nodes[node], until)
        if choices:
            self._begin_choices(node, mover)
        for successors in choices:
            self._add_choice(successors)
        return bool(choices)

    def _roll(self, node: int, count: int) -> list[int]:
        """Give an unrolled node so many rolls in place of any that it had, and return those."""
        if node in self._rolls:
            choice, start, end = self._rolls[node]
            self._edge_odds[start:end] = array("d", bytes(8 * (end - start)))
            self._offsets[choice] = 0
        else:
            self._begin_choices(node, 0)
            choice = len(self._offsets)
            self._offsets.append(0)
        start = len(self._edge_node)
        self._add_edges(choice, self.states.rolls(self._nodes[node], count, shift=node))
        self._rolls[node] = choice, start, len(self._edge_node)
        return self._edge_node[start:].tolist()

    def _correct_sample(self, node: int) -> None:
        """Offset a sample's luck, which shows as a gap between its estimates and its parent's."""
        choice, start, end = self._rolls[node]
        luck = self._guesses[self._edge_node[start:end]].mean() - self._guesses[node]
        self._offsets[choice] = -luck * EVEN_TRUST / (EVEN_TRUST + end - start)

    def _estimate_new_nodes(self) -> None:
        if new := self._nodes[len(self._guesses) :]:
            batch = StateBatch.of(self.states, new)
            guesses, is_known = self._guess(batch)
            self._guesses = np.concatenate([self._guesses, guesses])
            self._chances = np.concatenate([self._chances, guesses])
            self._ways = np.concatenate([self._ways, batch.ways_to_fall() * ~is_known])
            self._done = np.concatenate([self._done, np.zeros(len(new))])

    # Passing chances back, and attention forward

    def _edges(self) -> tuple[Array, Array, Array]:
        return np.array(self._edge_choice), np.array(self._edge_node), np.array(self._edge_odds)

    def _settle(self) -> None:
        """Update the chance of every expanded node from those that follow it."""
        choice, node, odds = self._edges()
        expanded, first = np.array(self._expanded), np.array(self._first_choice)
        signs, offsets = np.array(self._signs), np.array(self._offsets)
        choice_signs = np.repeat(signs, np.diff(first, append=len(offsets)))
        is_complete = self.is_settled = self.is_complete
        for _ in range(MAX_EXACT_SWEEPS if is_complete else MAX_SWEEPS):
            self._worth = offsets + np.bincount(choice, odds * self._chances[node], len(offsets))
            if not len(expanded):
                return
            signed = self._worth[self._first_moves :] * choice_signs
            best = np.maximum.reduceat(signed, first - self._first_moves) * signs
            change = np.abs(best - self._chances[expanded]).max()
            self._chances[expanded] = best
            if change < (EXACT_TOLERANCE if is_complete else TOLERANCE):
                return
        self.is_settled = False

    def _reach(self, attention: Array) -> Array:
        """Return how likely play is to pass through each node, if both sides nearly play best."""
        choice, node, odds = self._edges()
        first = np.array(self._first_choice)
        owner = np.repeat(np.array(self._expanded), np.diff(first, append=len(self._offsets)))
        gaps = np.abs(self._worth[self._first_moves :] - self._chances[owner])
        shares = np.exp(-gaps / DOUBT) + NEGLECT
        shares /= np.bincount(owner, shares)[owner]
        reach = np.zeros(len(self._nodes))
        flow = np.concatenate([attention + NEGLECT, np.zeros(len(owner))])
        for _ in range(MAX_SWEEPS):
            live = np.flatnonzero(flow[choice])
            arriving = np.bincount(node[live], odds[live] * flow[choice[live]], len(reach))
            reach += arriving
            flow = np.concatenate([np.zeros(self._first_moves), arriving[owner] * shares])
            if not flow.any():
                break
        return reach + NEGLECT**3


def _allot(weights: Array, ways: Array, done: Array, total: float) -> Array:
    """Return how many rolls each node should now have, or 0 to leave it, adding about `total`.

    Rolls go by weight. A node has all of its rolls, or else a power of two from `MIN_ROLLS` up.
    """
    if (ways - done).sum() <= total:
        return ways
    scale, least = max(total / weights.sum(), 1 / weights.max()), np.minimum(ways, MIN_ROLLS)
    while True:
        share = weights * scale
        near = np.flatnonzero(share >= least)
        counts = 2 ** np.floor(np.log2(share[near]))
        counts = np.where(1.5 * counts >= ways[near], ways[near], counts)
        wanted = np.zeros(len(weights))
        wanted[near] = counts * (counts > done[near])
        added = (wanted - done)[wanted > 0].sum()
        if added >= total:
            return wanted
        scale *= 1.3 if added > total / 3 else 2
