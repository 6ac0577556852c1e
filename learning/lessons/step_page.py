"""The presenter for a step's page. It draws dice and controls with the table's own templates."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.http import QueryDict
from django.utils.functional import cached_property

from buttonmen import IllegalMove, Phase, Position, UnfinishedAttack, score, storage
from buttonmen.dice import Die, DieRecipe
from buttonmen.die_properties import in_play
from buttonmen.events import Attacked
from games.errors import Refused
from games.models import Move
from games.web.table.last_move_marks import DieSlot, LastMoveMarks
from games.web.table.move_form_parser import read_move
from games.web.table.phase_controls import PhaseControls
from games.web.table.score_sum import ScoreSum
from games.web.table.seat_wording import SeatWording
from games.web.table.status_line import short_sentence
from games.web.table.table_page import CONTROLS_BY_PHASE
from games.web.table.turn_controls import TurnControls
from learning.lessons import judging
from learning.lessons.definition import Lesson
from learning.lessons.positions import THEM, YOU, starting_position

NAMES = ("You", "Your opponent")
_WORDS = SeatWording(NAMES, own=[YOU])
HOW_TO_UNPICK = "Tap a picked die to put it back."
_ANSWERS = {"first-you": YOU, "first-them": THEM}


class TurnWithoutSurrender(TurnControls):
    can_surrender = False


_CONTROLS_BY_PHASE = CONTROLS_BY_PHASE | {Phase.ATTACK: TurnWithoutSurrender}


class SeatLabel(NamedTuple):
    number: int
    name: str


@dataclass(frozen=True)
class SidePanel:
    """One side's dice and score. The table's `_dice.html` takes it in place of a `SeatPanel`."""

    seat: SeatLabel
    position: Position
    last_move: LastMoveMarks

    @property
    def is_own(self) -> bool:
        return self.seat.number == YOU

    @property
    def rolled(self) -> bool:
        return self.position.initiative is not None

    @property
    def dice(self) -> Sequence[Die | DieRecipe]:
        state = self.position.seats[self.seat.number]
        return state.dice if self.rolled else in_play(state.recipe)

    @property
    def die_slots(self) -> list[DieSlot]:
        return self.last_move.die_slots(self.seat.number, self.dice, "")

    @property
    def score_sum(self) -> ScoreSum:
        state = self.position.seats[self.seat.number]
        name = _WORDS.subject(self.seat.number)
        return ScoreSum(name, score(state), state.captured, state.dice, is_near=self.is_own)


class StepPage:
    """A step before its move, after a move that was not accepted, or after one that was."""

    def __init__(self, lesson: Lesson, number: int, sent: QueryDict) -> None:
        """`sent` is the data of the step's form, and is empty until the player has moved."""
        self.lesson, self.number, self.step = lesson, number, lesson.steps[number - 1]
        self.played: judging.PlayedMove | None = None
        self.refusal = ""
        self.needs_choice = False  # the refusal only asks for more, such as a Turbo size
        self.sent: QueryDict = QueryDict()  # the choices that the form shows as made
        if "move" in sent:
            self._judge(sent)

    def _judge(self, sent: QueryDict) -> None:
        if "version" in sent and sent["version"] != str(self.step.version):
            self.refusal = "That move was for other dice. Try it with these."
            return
        try:
            self.played = self._play(sent)
        except judging.GoalMissed as missed:
            self.refusal = str(missed)
            # A different attack is easier to pick afresh, unless only its Turbo size was wrong.
            if any(name.startswith("turbo-") for name in sent) or "attackers" not in sent:
                self.sent = sent
        except UnfinishedAttack as unfinished:
            self.refusal, self.sent, self.needs_choice = str(unfinished), sent, True
        except (Refused, IllegalMove) as refused:
            reminder = self.step.reminder or HOW_TO_UNPICK * ("attackers" in sent)
            self.refusal, self.sent = f"{refused} {reminder}".strip(), sent

    def _play(self, sent: QueryDict) -> judging.PlayedMove:
        if not self.step.is_question:
            return judging.play(self.step, read_move(sent).action)
        first = _ANSWERS.get(sent.get("move", ""))
        if first is None:
            raise Refused("Say who goes first.")
        return judging.answer(self.step, first)

    @property
    def url(self) -> str:
        return self.lesson.step_url(self.number)

    @property
    def next_url(self) -> str:
        return self.lesson.step_url(self.number + 1)

    @property
    def finishes_lesson(self) -> bool:
        return self.played is not None and self.number == len(self.lesson.steps)

    @cached_property
    def position(self) -> Position:
        return self.played.position if self.played else starting_position(self.step)

    @cached_property
    def decision(self) -> PhaseControls | None:
        """Return the controls for the step's move, or None if there is none to make."""
        if self.played or self.step.is_question:
            return None
        return _CONTROLS_BY_PHASE[self.position.phase](self.position, YOU, NAMES, self.sent)

    @property
    def yours(self) -> SidePanel:
        return SidePanel(SeatLabel(YOU, NAMES[YOU]), self.position, self._last_move)

    @property
    def theirs(self) -> SidePanel:
        return SidePanel(SeatLabel(THEM, NAMES[THEM]), self.position, self._last_move)

    @property
    def sums(self) -> list[ScoreSum]:
        return [self.theirs.score_sum, self.yours.score_sum]

    @property
    def attack_line(self) -> str:
        """Return what the accepted attack captured, such as "You took their d6", or else ""."""
        events = self.played.events if self.played else ()
        attack = next((event for event in events if isinstance(event, Attacked)), None)
        has_captured = self._last_move.captures(YOU)
        return short_sentence(attack, events, _WORDS) if attack and has_captured else ""

    @cached_property
    def _last_move(self) -> LastMoveMarks:
        """Return the marks for the accepted move, from a `Move` that is never saved."""
        if self.played is None or self.played.action is None:
            return LastMoveMarks()
        action, events = storage.dump(self.played.action), storage.dump(self.played.events)
        return LastMoveMarks([Move(seat=YOU, stored_action=action, stored_events=events)])
