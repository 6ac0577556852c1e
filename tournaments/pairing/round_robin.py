"""The round robin format, in which everyone meets everyone."""

from collections.abc import Iterable

from tournaments.pairing.base_format import Format
from tournaments.pairing.state import NOBODY, PairedRound, PairingState, RoundPairs
from tournaments.pairing.tie_breaks import HEAD_TO_HEAD, SONNEBORN_BERGER


class RoundRobin(Format):
    name = "round_robin"
    title = "Round robin"
    max_players = 20
    bye_points = 0.0
    tie_breaks = (HEAD_TO_HEAD, SONNEBORN_BERGER)
    rulings = (
        "Everyone plays everyone once. In an odd field, each sits out one round, for no point.",
        "A win is a point and a draw is half. If both players forfeit, neither scores.",
        "A player who leaves forfeits the rest of their games, and ranks below all who stay.",
        "Players who are level after every tie-break share the place, even the first.",
    )

    def rounds(self, players: int, asked: int | None = None) -> int:
        return players - 1 + players % 2

    def pair(self, state: PairingState) -> PairedRound:
        return PairedRound(schedule(state.seeds)[state.rounds_paired])


def pad_to_even(seeds: Iterable[int]) -> list[int]:
    """Return the seeds, with `NOBODY` added if their number is odd."""
    players = list(seeds)
    return players + [NOBODY] * (len(players) % 2)


def schedule(seeds: Iterable[int]) -> list[RoundPairs]:
    """Return every round, by the circle method. The top two seeds meet last."""
    still, *circle = pad_to_even(seeds)
    rounds: list[RoundPairs] = []
    for _ in range(len(circle)):
        seats = [still, *circle]
        facing = zip(seats[: len(seats) // 2], reversed(seats), strict=False)
        rounds.append([(b, a) if a == NOBODY else (a, b) for a, b in facing])
        circle = [circle[-1], *circle[:-1]]
    return rounds
