"""The single elimination format."""

from tournaments.pairing.base_format import Format, Rank, knockout_rounds
from tournaments.pairing.state import NOBODY, Outcome, PairedRound, Pairing, PairingState

_LAST_ROUND_NAMES = {0: "The final", 1: "The semi-final", 2: "The quarter-final"}


class Elimination(Format):
    name = "elimination"
    title = "Single elimination"
    knocks_out = True
    rulings = (
        "Lose once and you are out. Byes go to the top seeds.",
        "After a drawn game, the higher seed goes through.",
        "If both players forfeit, both are out and their next opponent has a bye. "
        "If that is the final, nobody wins.",
        "Players who go out in the same round share a place.",
    )

    def rounds(self, players: int, asked: int | None = None) -> int:
        return knockout_rounds(players)

    def pair(self, state: PairingState) -> PairedRound:
        """Return every pair of the bracket's next round, even one with nobody left in it."""
        if last := state.rounds_paired:
            lines = [_advancing_seed(each) for each in state.pairings if each.round == last]
        else:
            lines = [
                seed if seed <= state.size else NOBODY for seed in _bracket_order(state.rounds)
            ]
        return PairedRound(list(zip(lines[::2], lines[1::2], strict=True)))

    def round_name(self, number: int, rounds: int) -> str:
        is_named = number > 1 and rounds - number in _LAST_ROUND_NAMES
        return (
            _LAST_ROUND_NAMES[rounds - number] if is_named else super().round_name(number, rounds)
        )

    def points(self, pairing: Pairing, seed: int) -> float:
        """Return a point for surviving the round, or else none."""
        return float(_advancing_seed(pairing) == seed)

    def rank(self, points: float, is_playing: bool) -> Rank:
        return points, is_playing


def _advancing_seed(pairing: Pairing) -> int:
    """Return the winner, the higher seed after a draw, or `NOBODY`."""
    return min(pairing.first, pairing.second) if pairing.outcome is Outcome.DRAW else pairing.winner


def _bracket_order(rounds: int) -> list[int]:
    """Return the seeds from top to bottom, so that the best left always meets the worst left."""
    lines = [1]
    for _ in range(rounds):
        lines = [each for seed in lines for each in (seed, 2 * len(lines) + 1 - seed)]
    return lines
