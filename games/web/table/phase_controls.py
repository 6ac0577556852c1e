"""The form controls for a seat's next move: one class for each phase but the attack phase."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from django.http import QueryDict
from django.utils.functional import cached_property

from buttonmen import (
    Action,
    Auxiliary,
    Position,
    Question,
    Reserve,
    SendIn,
    legal_actions,
    open_questions,
    order,
)
from buttonmen.dice import SWING_SIZES, Die, DieRecipe, Row
from buttonmen.english import listed
from buttonmen.narration.dice import describe_die, shape_name
from buttonmen.phases.initiative import contest_of
from buttonmen.phases.size_choice import SizeMenu, ask_with_sizes
from buttonmen.position import Seat
from buttonmen.skills import chance, focus
from games.web.table.lead_and_sides_to_keep import SidesToKeepAdvice, scoring_opponent
from games.web.table.radio_rows import MAX_LINES, RadioOption, RadioRow, fitted


class AskedQuestion(NamedTuple):
    """A skill's or special's question, with the picks of a refused form or of advice."""

    question: Question
    picks: list[str]
    prompt: str  # with the name of the opponent that it concerns

    @property
    def shows_dice(self) -> bool:
        return all(option.die for option in self.question.options)


@dataclass(frozen=True)
class PhaseControls:
    """The controls of the seat with this `number`, drawn by the template named after the phase."""

    position: Position
    number: int
    names: Sequence[str]  # of the seats
    sent: QueryDict  # the data of a refused form, or of a link that suggests a move

    @property
    def template(self) -> str:
        return f"games/web/table/phase_controls/{self.position.phase}.html"

    @property
    def seat(self) -> Seat:
        return self.position.seats[self.number]

    @property
    def picked_attackers(self) -> list[str]:
        return self.sent.getlist("attackers")

    @property
    def picked_targets(self) -> list[str]:
        return self.sent.getlist("targets")

    @cached_property
    def asked(self) -> list[AskedQuestion]:
        """Return the question that must be answered, or those that are offered on a turn."""
        questions = open_questions(self.position, self.number)
        return [
            AskedQuestion(
                each, self.sent.getlist(f"picks-{each.asker}"), each.prompt_naming(self.names)
            )
            for each in questions
        ]

    def _legal_actions(self) -> list[Action]:
        return list(legal_actions(self.position, self.number))

    @property
    def is_tall(self) -> bool:
        """Return True if the controls take much more room than a line and a button."""
        return True

    def _with_submitted(self, rows: Iterable[RadioRow], lines: float = MAX_LINES) -> list[RadioRow]:
        """Return the rows fitted to so many lines, with the submitted form's choices selected."""
        return fitted([row.with_submitted(self.sent) for row in rows], lines)


class AuxiliaryControls(PhaseControls):
    """Accept or decline an Auxiliary die."""

    @property
    def may_accept(self) -> bool:
        return Auxiliary(accept=True) in self._legal_actions()


class ReserveControls(PhaseControls):
    """Choose a Reserve die to bring in."""

    @property
    def dice(self) -> list[tuple[int, DieRecipe]]:
        """Return the dice that may be brought in, each with its place in the recipe."""
        return [
            (move.die, self.seat.recipe[move.die])
            for move in self._legal_actions()
            if isinstance(move, Reserve) and move.die is not None
        ]


class QuestionControls(PhaseControls):
    """Answer the question of any skill or special, in any phase."""

    @property
    def template(self) -> str:
        return "games/web/table/phase_controls/question.html"

    def offers_row(self, seat: int, dice: Sequence[Die | DieRecipe]) -> bool:
        """Return True if the options are this whole row of the seat's, which is then not drawn."""
        options = self.asked[0].question.options
        return seat == self.number and [option.die for option in options] == list(dice)


class RingControls(PhaseControls):
    """Choose which team-mate starts in the ring."""

    @property
    def candidates(self) -> list[tuple[int, str]]:
        """Return the number and name of each seat that may be sent in."""
        seats = (move.seat for move in self._legal_actions() if isinstance(move, SendIn))
        return [(seat, self.names[seat]) for seat in seats]


class SizesControls(PhaseControls):
    """Choose swing sizes, option sizes and Plasma skills."""

    @cached_property
    def menu(self) -> SizeMenu:
        return SizeMenu(self.seat)

    @property
    def rows(self) -> list[RadioRow]:
        return self._with_submitted(self._rows())

    @cached_property
    def sides_advice(self) -> SidesToKeepAdvice | None:
        """Return advice on sides to keep, if two play for points and sizes are to be chosen."""
        opponent, other = scoring_opponent(self.position, self.number), 1 - self.number
        if opponent is None or not (self.menu.letters or self.menu.option_dice):
            return None
        if any(ask_with_sizes(self.position, seat) for seat in (self.number, other)):
            return None  # the advice adds up whole recipes
        return SidesToKeepAdvice(
            self.seat, opponent, self.names[other], other in self.position.to_act
        )

    @property
    def advice(self) -> str:
        """Return the advice for the sizes selected when the page is drawn, if all are."""
        rows = [row for row in self.rows if not row.name.startswith("plasma")]
        if self.sides_advice is None or not all(row.chosen for row in rows):
            return ""
        return self.sides_advice.advice_for({row.name: int(row.chosen or 0) for row in rows})

    def _rows(self) -> Iterator[RadioRow]:
        """Yield a radio row for each choice, with last round's choice selected."""
        dice = list(zip(self.menu.recipe, _last_choices(self.menu, self.seat.lineup), strict=True))
        last_swing = {die.letter: size for die, (size, _) in dice if size is not None}
        for letter in self.menu.letters:
            sizes, last = SWING_SIZES[letter], last_swing.get(letter)
            yield RadioRow.numbers(f"swing-{letter}", _size_legend(letter, last), sizes, last)
        for place, (die, (size, codes)) in enumerate(dice):
            which = f"die {place + 1}"
            if die.options:
                yield RadioRow.numbers(
                    f"option-{place}", _size_legend(which, size), die.sizes, size
                )
            if die.plasma:
                options = [RadioOption(each, _skill_names(each)) for each in die.plasma]
                yield RadioRow(f"plasma-{place}", f"Skills for {which}", options, codes)


def _size_legend(what: str, last: int | None) -> str:
    return f"Sides for {what}" + (f" (was {last})" if last else "")


def _last_choices(menu: SizeMenu, lineup: Row) -> Iterator[tuple[int | None, str | None]]:
    """Yield each die's size and Plasma skills from last round. A die that is new has Nones."""
    # A die that has left the recipe would hold up the matching of all that follow it.
    unmatched = [last for last in lineup if any(_choice_for(die, last) for die in menu.recipe)]
    for die in menu.recipe:
        choice = _choice_for(die, unmatched[0]) if unmatched else None
        if choice:
            del unmatched[0]
        yield choice or (None, None)


def _choice_for(die: DieRecipe, sized: Die) -> tuple[int, str] | None:
    """Return the size and Plasma skills that make `die` into `sized`, if it has any to choose."""
    choices = product(die.sizes or [0], die.plasma or [""]) if die.sizes or die.plasma else ()
    return next((choice for choice in choices if die.sized(*choice) == sized), None)


def _skill_names(codes: str) -> str:
    return listed(order.SKILLS[code].name for code in codes)


class InitiativeControls(PhaseControls):
    """Use Focus or Chance dice to try for the first move."""

    @property
    def focus_rows(self) -> list[RadioRow]:
        if not any(focus.REACTION.moves(contest_of(self.position, self.number))):
            return []
        rows = (
            turn_down_row("focus", place, die)
            for place, die in enumerate(self.seat.dice)
            if focus.can_focus(die, self.position.rules) and len(die.settings) > 1
        )
        return self._with_submitted(rows, lines=3)

    @property
    def chance_dice(self) -> list[tuple[int, str]]:
        """Return the place and a short name of each distinct Chance die that may be rerolled."""
        moves = chance.REACTION.moves(contest_of(self.position, self.number))
        distinct = {self.seat.dice[move.die]: move.die for move in moves}
        return [(place, f"{die.value} ({shape_name(die)})") for die, place in distinct.items()]


def turn_down_row(prefix: str, place: int, die: Die) -> RadioRow:
    """Return the radio row for turning a Focus or Fire die down."""
    return RadioRow.numbers(
        f"{prefix}-{place}", f"Set the {describe_die(die)} to", die.settings, die.value
    )
