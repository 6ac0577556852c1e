"""Presenters for a puzzle's page: the position before the move, and the answer after it."""

from datetime import date, datetime
from typing import NamedTuple

from django.http import QueryDict
from django.urls import reverse
from django.utils.functional import cached_property

from analysis.board.position import BoardPosition
from analysis.move_display import ShownMove, show_move
from analysis.review.report import format_signed
from buttonmen import IllegalMove, UnfinishedAttack, storage
from buttonmen.puzzles import THEMES, Puzzle, PuzzleMove, Theme
from games.catalogue.art.die_faces import help_topics_of
from games.computer.odds import Odds
from games.errors import Refused
from games.web.table.last_move_marks import LastMoveMarks
from games.web.table.move_form_parser import read_move
from games.web.table.skill_legend import LegendItem, skill_items
from learning.lessons.positions import THEM, YOU
from learning.lessons.step_page import (
    HOW_TO_UNPICK,
    NAMES,
    SeatLabel,
    SidePanel,
    TurnWithoutSurrender,
)
from learning.models import PuzzleTry, StoredPuzzle
from learning.puzzles import choosing, daily, ratings


class PuzzleTable:
    """A puzzle's dice and controls. It keeps nothing of the answer, so no template can show it."""

    def __init__(self, puzzle: Puzzle, sent: QueryDict, is_answered: bool) -> None:
        """`sent` is the data of a form that was refused, or is empty."""
        self.position, self.sent, self._is_answered = puzzle.position, sent, is_answered
        self.refusal = ""
        self.needs_choice = False  # the refusal only asks for more, such as the kind of attack
        if "move" in sent and not is_answered:
            self._explain_refusal(puzzle)

    def _explain_refusal(self, puzzle: Puzzle) -> None:
        try:
            puzzle.move_for(read_move(self.sent).action)
        except UnfinishedAttack as unfinished:
            self.refusal, self.needs_choice = str(unfinished), True
        except (Refused, IllegalMove) as refused:
            reminder = HOW_TO_UNPICK * ("attackers" in self.sent)
            self.refusal = f"{refused} That does not count as your try. {reminder}".strip()

    @cached_property
    def decision(self) -> TurnWithoutSurrender | None:
        if self._is_answered:
            return None
        return TurnWithoutSurrender(self.position, YOU, NAMES, self.sent)

    @property
    def yours(self) -> SidePanel:
        return SidePanel(SeatLabel(YOU, NAMES[YOU]), self.position, LastMoveMarks())

    @property
    def theirs(self) -> SidePanel:
        return SidePanel(SeatLabel(THEM, NAMES[THEM]), self.position, LastMoveMarks())

    @property
    def legend(self) -> list[LegendItem]:
        dice = (die for seat in self.position.seats for die in seat.dice)
        return skill_items({topic for die in dice for topic in help_topics_of(die)})


class RankedMove(NamedTuple):
    move: ShownMove
    odds: Odds
    is_best: bool
    is_tried: bool
    is_from_game: bool  # its owner's mistake


class Answer:
    """What is shown once the puzzle has been tried."""

    def __init__(self, row: StoredPuzzle, puzzle: Puzzle, made: PuzzleTry) -> None:
        self.row, self.puzzle, self.made = row, puzzle, made

    @cached_property
    def moves(self) -> list[RankedMove]:
        return [
            RankedMove(
                show_move(self.puzzle.position, move.action, near=YOU),
                Odds(move.chance, exact=True),
                is_best=move == self.puzzle.best,
                is_tried=is_same_move(move, self.made.stored_action),
                is_from_game=is_same_move(move, self.row.stored_mistake),
            )
            for move in self.puzzle.moves
        ]

    @property
    def tried(self) -> RankedMove | None:
        return next((move for move in self.moves if move.is_tried), None)

    @property
    def themes(self) -> list[tuple[Theme, bool]]:
        """Return each of the puzzle's themes, and whether it is offered for practice."""
        offered = choosing.offered_themes()
        themes = (THEMES[key] for key in self.puzzle.themes if key in THEMES)
        return [(theme, theme in offered) for theme in themes]

    @property
    def rating_change(self) -> str:
        return format_signed(self.made.rating_change or 0)

    @property
    def difficulty(self) -> int:
        return ratings.points_of(self.row.mu)

    @property
    def board_url(self) -> str:
        return BoardPosition.of(self.puzzle.position, red=YOU).url

    @property
    def replay_url(self) -> str:
        """Return the address of the position in its game, or "" if the site has no such game."""
        game = self.row.game_id
        return reverse("replay", args=[game, self.row.version]) if game else ""


def is_same_move(move: PuzzleMove, stored: storage.Stored | None) -> bool:
    return stored is not None and storage.load_action(stored) in (move.action, *move.same)


class DayPanel(NamedTuple):
    """What the page of a daily puzzle says about its day."""

    day: date
    results: dict[date, bool]
    url: str  # in full

    @property
    def is_today(self) -> bool:
        return self.day == daily.today()

    @property
    def ends_at(self) -> datetime:
        return daily.end_of(self.day)

    @property
    def shared_text(self) -> str:
        """Return the result to share, which names no die, move, theme or chance."""
        run = daily.run_ending(self.results, self.day)
        result = "\N{CHECK MARK} Solved" if run else "\N{BALLOT X} Missed"
        streak = f", {run} days in a row" * (run > 1)
        return f"Button Men puzzle, {self.day.day} {self.day:%b %Y}\n{result}{streak}\n{self.url}"
