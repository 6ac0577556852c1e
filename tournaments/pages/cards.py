"""A match as a small card, and the bracket that is made of them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse

from tournaments.models import Entry, Match
from tournaments.pairing import Format, Outcome
from tournaments.reading.overview import Bout, Entrant, Round, Side

Ending = Match.Ending

GONE: dict[str, str] = {
    Entry.Status.WITHDRAWN: "withdrew",
    Entry.Status.REMOVED: "was removed",
    Entry.Status.DROPPED: "was dropped",
}


class Corner(NamedTuple):
    """One line of a card."""

    name: str
    seed: int | None = None
    detail: str = ""
    score: str = ""
    result: str = ""
    is_viewer: bool = False


class Card(NamedTuple):
    corners: list[Corner]
    state: str  # "ahead", "live", "idle" or "over"
    note: str = ""
    url: str = ""


class Column(NamedTuple):
    round: Round
    cards: list[Card]


def game_url(bout: Bout) -> str:
    return reverse("game", args=[bout.game]) if bout.game else ""


class Cards:
    """For one viewer, who is known by their seed."""

    def __init__(self, system: Format, viewer: int | None) -> None:
        self._system, self._viewer = system, viewer

    def of(self, round: Round) -> list[Card]:
        return [self._card(bout) for bout in round.matches]

    def bracket(self, rounds: Sequence[Round], shown: range) -> list[Column]:
        """The next round shows who is through to it so far."""
        columns = []
        for number in shown:
            round = rounds[number - 1]
            cards = self.of(round)
            if not cards:
                lines = [self._through(bout) for bout in rounds[number - 2].matches]
                lines = lines or [Corner("")] * 2 ** (len(rounds) - number + 1)
                cards = [Card(lines[at : at + 2], "ahead") for at in range(0, len(lines), 2)]
            columns.append(Column(round, cards))
        return columns

    def _card(self, bout: Bout) -> Card:
        sides = [side for side in (bout.first, bout.second) if side]
        state = "live" if bout.outcome == Outcome.PENDING else "over" if bout.game else "idle"
        note = " · ".join(filter(None, [self._story(bout, sides), _handicap(sides)]))
        return Card([self._corner(side) for side in sides], state, note, game_url(bout))

    def _corner(self, side: Side) -> Corner:
        button, score = (side.button.name, str(side.wins)) if side.button else ("", "")
        return self._line(side.entrant, button, score, side.result)

    def _through(self, bout: Bout) -> Corner:
        for side in bout.first, bout.second:
            if side and side.points:
                return self._line(side.entrant, GONE.get(side.entrant.status, ""))
        return Corner("" if bout.outcome == Outcome.PENDING else "Nobody")

    def _line(self, who: Entrant, detail: str, score: str = "", result: str = "") -> Corner:
        return Corner(who.name, who.seed, detail, score, result, who.seed == self._viewer)

    def _story(self, bout: Bout, sides: Sequence[Side]) -> str:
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
        name, went = losers[0].name, GONE.get(losers[0].status, "left")
        stories: dict[str, str] = {
            Ending.RESIGNED: f"{name} resigned",
            Ending.TIMED_OUT: f"{name} ran out of time",
            Ending.WALKOVER: f"Walkover: {name} {went}",
            Ending.BYE: f"{name} {went}",
        }
        return stories.get(bout.ending, "")


def _handicap(sides: Sequence[Side]) -> str:
    if len({side.needs for side in sides}) < 2:
        return ""
    weaker, stronger = sorted(sides, key=lambda side: side.needs)
    return f"Handicap: {stronger.entrant.name} needs {stronger.needs} rounds, not {weaker.needs}"
