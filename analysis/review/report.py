"""Present a finished review for its page, from the viewer's side."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from django.urls import reverse

from analysis.chance_chart import ChanceChart, ChancePoint
from analysis.move_display import ShownMove, show_move
from analysis.review import luck_and_mistakes
from analysis.review.luck_and_mistakes import (
    Breakdown,
    chance_lost,
    final_odds,
    is_mistake,
    percentage_points,
)
from analysis.review.results import JudgedMove, ReviewedRound, ReviewResults
from buttonmen import storage
from games import terms_and_seat_names
from games.computer.odds import Odds
from games.models import Game
from stats.charts import Scale
from stats.tables import Column, Table

MAX_MISTAKES_SHOWN = 3  # for each player
_FULL_SCALE = Scale([0, 0.25, 0.5, 0.75, 1])


class MoveWithOdds(NamedTuple):
    move: ShownMove
    odds: Odds  # the mover's


class Mistake(NamedTuple):
    move: JudgedMove
    round: int
    chance_lost: int  # in per cent
    choices: list[tuple[str, MoveWithOdds]]


class PlayerMistakes(NamedTuple):
    name: str
    is_viewer: bool
    total: int
    worst: list[Mistake]


class RoundReport(NamedTuple):
    number: int
    outcome: str
    breakdown: Breakdown
    curve: ChanceChart | None


class ReviewReport:
    """A review's tables, charts and verdict. Here "own" and seat 0 mean the viewer's side."""

    def __init__(self, game: Game, findings: ReviewResults, own_seat: int | None) -> None:
        """`own_seat` is None for a spectator, who reads from the first seat's side."""
        near = own_seat or 0
        self._game, self._near, self._is_player = game, near, own_seat is not None
        self._rounds = [
            luck_and_mistakes.from_other_side(r) if near else r for r in findings.rounds
        ]
        self.is_cut_short = findings.is_cut_short
        self.has_icons = storage.load_position(game.stored_position).rules.icons
        self.names = terms_and_seat_names.seat_names(game)[:: -1 if near else 1]

    @cached_property
    def rounds(self) -> list[RoundReport]:
        return [
            RoundReport(
                r.number,
                self._outcome_sentence(r),
                Breakdown.of(r),
                self._round_chart(r) if r.moves else None,
            )
            for r in self._rounds
        ]

    @cached_property
    def total(self) -> Breakdown:
        return Breakdown.total(each.breakdown for each in self.rounds)

    @property
    def rows(self) -> list[tuple[str, list[str]]]:
        """Return a table row for each round's breakdown, and then one for the game's."""
        breakdowns = [*((str(r.number), r.breakdown) for r in self.rounds), ("All", self.total)]
        return [
            (n, [str(e.start), *map(format_signed, e[1:]), str(e.result)]) for n, e in breakdowns
        ]

    @property
    def _factors(self) -> dict[str, int]:
        """Return how far luck, the play and the buttons each moved the result from even."""
        total = self.total
        return {
            "Luck": total.luck,
            "The play": total.own + total.theirs + total.close_calls,
            "The buttons": total.start - 50 * len(self.rounds),
        }

    @property
    def shares(self) -> list[tuple[str, int, str]]:
        """Return each factor's name, its size in per cent, and the player whom it favoured."""
        return [(f, abs(n), self.names[n < 0] if n else "") for f, n in self._factors.items()]

    @property
    def verdict(self) -> str:
        """Return a sentence or two on what decided the game."""
        factors = self._factors
        lead = sum(factors.values())
        if not lead:
            return "Luck, the play and the buttons cancelled out."
        ahead, way = self.names[lead < 0], 1 if lead > 0 else -1
        helped = {factor: n * way for factor, n in factors.items() if n * way > 0}
        most = f"{max(helped, key=helped.__getitem__)} did most to put {ahead} ahead."
        if "Luck" not in helped:
            return f"{most} On the whole, luck was no help to {ahead}."
        share = helped["Luck"] / sum(helped.values())
        return f"{most} Of all that went {ahead}'s way, about {share:.0%} was luck."

    @property
    def mistakes_first(self) -> list[PlayerMistakes]:
        """Return the mistakes that open the review: a player's own, or both sides' for others."""
        return self.mistakes[:1] if self._is_player else self.mistakes

    @property
    def mistakes_later(self) -> list[PlayerMistakes]:
        """Return the opponent's mistakes, which a player reads after the charts."""
        return self.mistakes[1:] if self._is_player else []

    @cached_property
    def mistakes(self) -> list[PlayerMistakes]:
        """Return each player's costliest mistakes, with the better move for each."""
        made = [
            (r.number, move) for r in self._rounds for move in r.sizes + r.moves if is_mistake(move)
        ]
        made.sort(key=lambda each: -chance_lost(each[1]))
        by_seat = [[each for each in made if each[1].seat == seat] for seat in (0, 1)]
        versions = [move.previous for own in by_seat for _, move in own[:MAX_MISTAKES_SHOWN]]
        moves = self._game.moves.filter(version__in=versions)
        positions = dict(moves.values_list("version", "stored_position"))
        return [
            PlayerMistakes(
                name=self.names[seat],
                is_viewer=self._is_player and seat == 0,
                total=len(own),
                worst=[
                    self._mistake(n, m, positions[m.previous]) for n, m in own[:MAX_MISTAKES_SHOWN]
                ],
            )
            for seat, own in enumerate(by_seat)
        ]

    def _mistake(self, round: int, move: JudgedMove, stored: storage.Stored) -> Mistake:
        """Build a mistake's display: the move played and the better one, with their odds."""
        position = storage.load_position(stored)
        mover = move.seat ^ self._near
        played, better = (
            MoveWithOdds(show_move(position, action, self._near, mover), move.odds_of(action))
            for action in (move.played, move.best)
        )
        choices = [("Played", played), ("Better", better)]
        return Mistake(move, round, percentage_points(chance_lost(move)), choices)

    def _outcome_sentence(self, round: ReviewedRound) -> str:
        if round.result is None:
            why = "The review stops here" if self.is_cut_short else "The game was given up here"
            return f"{why}, with {self.names[0]}'s chance at {round.left_at}."
        if not round.moves:
            return "Drawn, by a tie for the initiative."
        return "Drawn." if round.result == 0.5 else f"{self.names[round.result == 0]} won."

    def _round_chart(self, round: ReviewedRound) -> ChanceChart:
        end = "Left" if round.result is None else "Result"
        labels = [(0, "Start"), (len(round.moves) + 1, end)]
        return ChanceChart(
            self._round_table(round), list(_chart_points(round)), labels, _FULL_SCALE
        )

    def _round_table(self, round: ReviewedRound) -> Table:
        def replay(row: dict[str, Any]) -> str:
            return reverse("replay", args=[self._game.pk, row["number"]])

        columns = [
            Column("move", "Move", link=replay, text=True),
            Column("choice", "Choice", show=format_signed),
            Column("luck", "Luck", show=format_signed),
            Column("chance", "Chance"),
        ]
        title = f"{self.names[0]}'s chance in round {round.number}"
        rows = list(self._rows(round))
        return Table(f"round-{round.number}", title, columns, rows, page_length=len(rows))

    def _rows(self, round: ReviewedRound) -> Iterator[dict[str, object]]:
        """Yield a table row for the opening roll, and then one for each move."""
        first = round.moves[0]
        luck = percentage_points(first.before.chance - round.start)
        opening = {"number": first.previous, "move": "The roll", "choice": None}
        yield opening | {"luck": luck, "chance": first.before}
        for move, then in luck_and_mistakes.moves_with_next_odds(round):
            yield {
                "number": move.number,
                "move": f"{move.number}. {self.names[move.seat]}",
                "choice": percentage_points(move.after.chance - move.before.chance),
                "luck": percentage_points(then.chance - move.after.chance),
                "chance": then,
            }


def format_signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


def _chart_points(round: ReviewedRound) -> Iterator[ChancePoint]:
    """Yield the chart's points. A choice is a vertical step, and luck is the slope after it."""
    yield ChancePoint(0, round.start, "estimate")
    for at, move in enumerate(round.moves, 1):
        yield ChancePoint(at, move.before.chance, move.before.basis)
        yield ChancePoint(at, move.after.chance, "mistake" if is_mistake(move) else "")
    yield ChancePoint(len(round.moves) + 1, final_odds(round).chance, final_odds(round).basis)
