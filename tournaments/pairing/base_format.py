"""A format says how many rounds there are, who meets in each, and how the players rank."""

from abc import ABC, abstractmethod
from collections import defaultdict
from typing import NamedTuple

from tournaments.pairing.state import NOBODY, Outcome, PairedRound, Pairing, PairingState
from tournaments.pairing.tie_breaks import Score, TieBreak

MIN_PLAYERS = 3

Rank = tuple[float, ...]  # the greater is ahead


class Standing(NamedTuple):
    seed: int
    place: int  # shared by players whom nothing parts
    points: float
    tie_breaks: tuple[float, ...]


class Format(ABC):
    name: str
    title: str
    most_players = 256
    knocks_out = False
    bye_points = 1.0
    tie_breaks: tuple[TieBreak, ...] = ()
    rulings: tuple[str, ...]  # for players to read

    @abstractmethod
    def rounds(self, players: int, asked: int | None = None) -> int:
        """How many so many players will play. Only Swiss can be asked for a number."""

    @abstractmethod
    def pair(self, field: PairingState) -> PairedRound | None:
        """The next round, or None if there can be none."""

    def round_name(self, number: int, rounds: int) -> str:
        return f"Round {number}"

    def points(self, meeting: Pairing, seed: int) -> float:
        if meeting.winner == seed:
            return self.bye_points if meeting.is_bye else 1.0
        return 0.5 if meeting.outcome is Outcome.DRAW else 0.0

    def rank(self, points: float, is_playing: bool) -> Rank:
        """Before any tie-break."""
        return is_playing, points

    def standings(self, field: PairingState) -> list[Standing]:
        """From first to last. Those who share a place are in the order of their seeds."""
        points, scores = self._tally(field)
        ranks: dict[int, Rank] = {
            seed: (seed not in field.last, *self.rank(points[seed], seed in field.playing))
            for seed in field.seeds
        }
        for tie_break in self.tie_breaks:
            for level in _tied_groups(ranks):
                for seed in level:
                    ranks[seed] += (float(tie_break.measure(scores[seed], points, level)),)
        table: list[Standing] = []
        for level in _tied_groups(ranks):
            place = len(table) + 1
            for seed in sorted(level):
                measures = ranks[seed][len(ranks[seed]) - len(self.tie_breaks) :]
                table.append(Standing(seed, place, points[seed], measures))
        return table

    def _tally(self, field: PairingState) -> tuple[dict[int, float], dict[int, list[Score]]]:
        points = dict.fromkeys(field.seeds, 0.0)
        scores: dict[int, list[Score]] = {seed: [] for seed in field.seeds}
        for meeting in field.meetings:
            if meeting.outcome is Outcome.PENDING:
                continue
            for seed, other in (meeting.first, meeting.second), (meeting.second, meeting.first):
                if seed != NOBODY:
                    taken = self.points(meeting, seed)
                    points[seed] += taken
                    if other != NOBODY:
                        scores[seed].append(Score(other, taken))
        return points, scores


def _tied_groups(ranks: dict[int, Rank]) -> list[set[int]]:
    """Players of equal rank, the highest first."""
    levels = defaultdict(set)
    for seed, rank in ranks.items():
        levels[rank].add(seed)
    return [levels[rank] for rank in sorted(levels, reverse=True)]


def knockout_rounds(players: int) -> int:
    """How many rounds it takes to leave one of them unbeaten."""
    return (players - 1).bit_length()
