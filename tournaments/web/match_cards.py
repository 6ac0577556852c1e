"""A match as a small card, and the bracket that is made of them."""

from collections.abc import Sequence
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
    """One line of a card."""

    name: str
    seed: int | None = None
    detail: str = ""
    score: str = ""
    result: str = ""
    is_viewer: bool = False


class MatchCard(NamedTuple):
    corners: list[CardRow]
    state: str  # "ahead", "live", "idle" or "over"
    note: str = ""
    url: str = ""


class BracketColumn(NamedTuple):
    round: RoundSummary
    cards: list[MatchCard]


def game_url(bout: MatchSummary) -> str:
    return reverse("game", args=[bout.game]) if bout.game else ""


class CardBuilder:
    """For one viewer, who is known by their seed."""

    def __init__(self, system: Format, viewer: int | None) -> None:
        self._system, self._viewer = system, viewer

    def of(self, round: RoundSummary) -> list[MatchCard]:
        return [self._card(bout) for bout in round.matches]

    def bracket(self, rounds: Sequence[RoundSummary], shown: range) -> list[BracketColumn]:
        """The next round shows who is through to it so far."""
        columns = []
        for number in shown:
            round = rounds[number - 1]
            cards = self.of(round)
            if not cards:
                lines = [self._through(bout) for bout in rounds[number - 2].matches]
                lines = lines or [CardRow("")] * 2 ** (len(rounds) - number + 1)
                cards = [MatchCard(lines[at : at + 2], "ahead") for at in range(0, len(lines), 2)]
            columns.append(BracketColumn(round, cards))
        return columns

    def _card(self, bout: MatchSummary) -> MatchCard:
        sides = [side for side in (bout.first, bout.second) if side]
        state = "live" if bout.outcome == Outcome.PENDING else "over" if bout.game else "idle"
        note = " · ".join(filter(None, [self._story(bout, sides), _handicap_note(sides)]))
        return MatchCard([self._corner(side) for side in sides], state, note, game_url(bout))

    def _corner(self, side: MatchSide) -> CardRow:
        button, score = (side.button.name, str(side.wins)) if side.button else ("", "")
        return self._line(side.entrant, button, score, side.result)

    def _through(self, bout: MatchSummary) -> CardRow:
        for side in bout.first, bout.second:
            if side and side.points:
                return self._line(side.entrant, DEPARTURE_LABELS.get(side.entrant.status, ""))
        return CardRow("" if bout.outcome == Outcome.PENDING else "Nobody")

    def _line(self, who: Entrant, detail: str, score: str = "", result: str = "") -> CardRow:
        return CardRow(who.name, who.seed, detail, score, result, who.seed == self._viewer)

    def _story(self, bout: MatchSummary, sides: Sequence[MatchSide]) -> str:
        """Empty where the score says it all."""
        losers = [side.entrant for side in sides if side.result == "lost"]
        if bout.outcome == Outcome.PENDING:
            return "In play" if bout.game else "About to start"
        if bout.ending == Ending.CANCELLED:
            return "Called off"
        if bout.outcome == Outcome.DRAW:
            return "Drawn" + ", so the higher seed goes through" * self._system.knocks_out
        if not sides:
            return "Nobody came through"
        if not losers:
            return "Bye" + ", for a point" * bool(sides[0].points and not self._system.knocks_out)
        if len(losers) == 2:
            return "Both forfeited"
        name, went = losers[0].name, DEPARTURE_LABELS.get(losers[0].status, "left")
        stories: dict[str, str] = {
            Ending.RESIGNED: f"{name} resigned",
            Ending.TIMED_OUT: f"{name} ran out of time",
            Ending.WALKOVER: f"Walkover: {name} {went}",
            Ending.BYE: f"{name} {went}",
        }
        return stories.get(bout.ending, "")


def _handicap_note(sides: Sequence[MatchSide]) -> str:
    if len({side.needs for side in sides}) < 2:
        return ""
    weaker, stronger = sorted(sides, key=lambda side: side.needs)
    return f"Handicap: {stronger.entrant.name} needs {stronger.needs} rounds, not {weaker.needs}"
