"""The controls that a seat is offered for the decision before it: one class for each phase."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from django.http import QueryDict
from django.utils.functional import cached_property

from buttonmen import Action, Auxiliary, Position, Reserve, SendIn, legal_actions, order
from buttonmen.dice import SWING_SIZES, Die, DieRecipe, Row
from buttonmen.english import listed
from buttonmen.narration import die_name
from buttonmen.narration.dice import face_name
from buttonmen.phases.initiative import contest_of
from buttonmen.phases.size_choice import SizeMenu
from buttonmen.position import Seat
from buttonmen.skills import chance, focus
from games.web.table.radio_rows import RadioOption, RadioRow
from games.web.table.sides_text import SidesToKeepAdvice, scoring_opponent


@dataclass(frozen=True)
class PhaseControls:
    position: Position
    number: int
    names: Sequence[str]  # of the seats
    sent: QueryDict  # what a refused form held

    @property
    def template(self) -> str:
        return f"games/web/table/phase_controls/{self.position.phase}.html"

    @property
    def seat(self) -> Seat:
        return self.position.seats[self.number]

    def _moves(self) -> list[Action]:
        return list(legal_actions(self.position, self.number))

    def _as_sent(self, rows: Iterable[RadioRow]) -> list[RadioRow]:
        return [row.as_sent(self.sent) for row in rows]


class AuxiliaryControls(PhaseControls):
    @property
    def may_accept(self) -> bool:
        return Auxiliary(accept=True) in self._moves()


class ReserveControls(PhaseControls):
    @property
    def dice(self) -> list[tuple[int, DieRecipe]]:
        return [
            (move.die, self.seat.recipe[move.die])
            for move in self._moves()
            if isinstance(move, Reserve) and move.die is not None
        ]


class RingControls(PhaseControls):
    @property
    def candidates(self) -> list[tuple[int, str]]:
        seats = (move.seat for move in self._moves() if isinstance(move, SendIn))
        return [(seat, self.names[seat]) for seat in seats]


class SizesControls(PhaseControls):
    @cached_property
    def menu(self) -> SizeMenu:
        return SizeMenu(self.seat)

    @property
    def rows(self) -> list[RadioRow]:
        return self._as_sent(self._rows())

    @cached_property
    def keeping(self) -> SidesToKeepAdvice | None:
        rival, other = scoring_opponent(self.position, self.number), 1 - self.number
        if rival is None or not (self.menu.letters or self.menu.option_dice):
            return None
        return SidesToKeepAdvice(self.seat, rival, self.names[other], other in self.position.to_act)

    @property
    def advice(self) -> str:
        """For the sizes that are down to begin with."""
        rows = [row for row in self.rows if not row.name.startswith("plasma")]
        if self.keeping is None or not all(row.chosen for row in rows):
            return ""
        return self.keeping.advice_for({row.name: int(row.chosen or 0) for row in rows})

    def _rows(self) -> Iterator[RadioRow]:
        """Last round's choices are down to begin with."""
        dice = list(zip(self.menu.recipe, _last_choices(self.menu, self.seat.lineup), strict=True))
        last_swing = {die.letter: size for die, (size, _) in dice if size is not None}
        for letter in self.menu.letters:
            sizes, last = SWING_SIZES[letter], last_swing.get(letter)
            yield RadioRow.numbers(f"swing-{letter}", _size_legend(letter, last), sizes, last)
        for place, (die, (size, codes)) in enumerate(dice):
            which = f"die {place + 1}, ({die.form})"
            if die.options:
                yield RadioRow.numbers(
                    f"option-{place}", _size_legend(which, size), die.sizes, size
                )
            if die.plasma:
                keys = [RadioOption(each, _skill_names(each)) for each in die.plasma]
                yield RadioRow(f"plasma-{place}", f"Skills for {which}", keys, codes)


def _size_legend(what: str, last: int | None) -> str:
    return f"Sides for {what}" + (f" (last round: {last})" if last else "")


def _last_choices(menu: SizeMenu, lineup: Row) -> Iterator[tuple[int | None, str | None]]:
    """For each die, the size and Plasma set that it had. A die new from reserve had none."""
    left = list(lineup)
    for die in menu.recipe:
        ways = product(die.sizes or [0], die.plasma or [""])
        way = next((way for way in ways if left and die.sized(*way) == left[0]), None)
        if way:
            del left[0]
        yield way or (None, None)


def _skill_names(codes: str) -> str:
    return listed(order.SKILLS[code].name for code in codes)


class InitiativeControls(PhaseControls):
    @property
    def focus_rows(self) -> list[RadioRow]:
        if not any(focus.REACTION.moves(contest_of(self.position, self.number))):
            return []
        return self._as_sent(
            turn_down_row("focus", place, die)
            for place, die in enumerate(self.seat.dice)
            if focus.can_focus(die, self.position.rules) and len(die.settings) > 1
        )

    @property
    def chance_dice(self) -> list[tuple[int, str]]:
        moves = chance.REACTION.moves(contest_of(self.position, self.number))
        unlike = {self.seat.dice[move.die]: move.die for move in moves}
        return [(place, describe_die(die)) for die, place in unlike.items()]


def describe_die(die: Die) -> str:
    return f"{die_name(die)} showing {face_name(die)}"


def turn_down_row(prefix: str, place: int, die: Die) -> RadioRow:
    return RadioRow.numbers(
        f"{prefix}-{place}", f"Set the {describe_die(die)} to", die.settings, die.value
    )
