"""Present matches as small cards, and arrange the cards into a bracket."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.urls import reverse

from tournaments.models import Entry, Match
from tournaments.pairing import Format, Outcome
from tournaments.queries.overview import Entrant, MatchSide, MatchSummary, RoundSummary

Ending = Match.Ending

DEPARTURE_LABELS: dict[str, str] = {
    Entry.Status.WITHDRAWN: "withdrew",
    Entry.Status.REMOVED: "was removed",
    Entry.Status.DROPPED: "was dropped",
}


class CardRow(NamedTuple):
    """One player's row on a match card."""

    name: str
    seed: int | None = None
    detail: str = ""
    score: str = ""
    result: str = ""
    is_viewer: bool = False
    portrait_url: str = ""


class MatchCard(NamedTuple):
    rows: list[CardRow]
    state: str  # "ahead", "live", "idle" or "over"
    note: str = ""
    url: str = ""


class BracketColumn(NamedTuple):
    round: RoundSummary
    cards: list[MatchCard]


def game_url(match: MatchSummary) -> str:
    return reverse("game", args=[match.game]) if match.game else ""


class CardBuilder:
    """Builds match cards for one viewer, who is identified by their seed."""

    def __init__(
        self, pairing_format: Format, viewer: int | None, portraits: Mapping[int, str]
    ) -> None:
        self._pairing_format, self._viewer, self._portraits = pairing_format, viewer, portraits

    def of(self, round: RoundSummary) -> list[MatchCard]:
        """Return a card for each match of the round."""
        return [self._card(match) for match in round.matches]

    def bracket(self, rounds: Sequence[RoundSummary], shown: range) -> list[BracketColumn]:
        """Return a column for each round in `shown`. The next round shows who is through so far."""
        columns = []
        for number in shown:
            round = rounds[number - 1]
            cards = self.of(round)
            if not cards:
                next_rows = [self._advancing_row(match) for match in rounds[number - 2].matches]
                next_rows = next_rows or [CardRow("")] * 2 ** (len(rounds) - number + 1)
                cards = [
                    MatchCard(next_rows[at : at + 2], "ahead") for at in range(0, len(next_rows), 2)
                ]
            columns.append(BracketColumn(round, cards))
        return columns

    def _card(self, match: MatchSummary) -> MatchCard:
        sides = [side for side in (match.first, match.second) if side]
        state = "live" if match.outcome == Outcome.PENDING else "over" if match.game else "idle"
        note = " · ".join(filter(None, [self._status_note(match, sides), _handicap_note(sides)]))
        return MatchCard([self._side_row(side) for side in sides], state, note, game_url(match))

    def _side_row(self, side: MatchSide) -> CardRow:
        button, score = (side.button.name, str(side.wins)) if side.button else ("", "")
        return self._row(side.entrant, button, score, side.result)

    def _advancing_row(self, match: MatchSummary) -> CardRow:
        """Return the next round's row for whoever came through this match."""
        for side in match.first, match.second:
            if side and side.points:
                return self._row(side.entrant, DEPARTURE_LABELS.get(side.entrant.status, ""))
        return CardRow("" if match.outcome == Outcome.PENDING else "Nobody")

    def _row(self, entrant: Entrant, detail: str, score: str = "", result: str = "") -> CardRow:
        is_viewer, portrait = entrant.seed == self._viewer, self._portraits[entrant.id]
        return CardRow(entrant.name, entrant.seed, detail, score, result, is_viewer, portrait)

    def _status_note(self, match: MatchSummary, sides: Sequence[MatchSide]) -> str:
        """Return a note on how the match stands or ended, or "" if the score is enough."""
        losers = [side.entrant for side in sides if side.result == "lost"]
        if match.outcome == Outcome.PENDING:
            return "In play" if match.game else "About to start"
        if match.ending == Ending.CANCELLED:
            return "Called off"
        if match.outcome == Outcome.DRAW:
            return "Drawn" + ", so the higher seed goes through" * self._pairing_format.knocks_out
        if not sides:
            return "Nobody came through"
        if not losers:
            return "Bye" + ", for a point" * bool(
                sides[0].points and not self._pairing_format.knocks_out
            )
        if len(losers) == 2:
            return "Both forfeited"
        name, departure = losers[0].name, DEPARTURE_LABELS.get(losers[0].status, "left")
        notes: dict[str, str] = {
            Ending.RESIGNED: f"{name} resigned",
            Ending.TIMED_OUT: f"{name} ran out of time",
            Ending.WALKOVER: f"Walkover: {name} {departure}",
            Ending.BYE: f"{name} {departure}",
        }
        return notes.get(match.ending, "")


def _handicap_note(sides: Sequence[MatchSide]) -> str:
    if len({side.needs for side in sides}) < 2:
        return ""
    weaker, stronger = sorted(sides, key=lambda side: side.needs)
    return f"Handicap: {stronger.entrant.name} needs {stronger.needs} rounds, not {weaker.needs}"
