"""The controls that a seat is offered for the decision before it: one class for each phase."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from django.http import QueryDict
from django.utils.functional import cached_property

from buttonmen import Action, Auxiliary, Position, Reserve, SendIn, legal_actions, order
from buttonmen.dice import SWING_SIZES, Die, DieRecipe, Row
from buttonmen.narration import die_name
from buttonmen.narration.dice import face
from buttonmen.phases.initiative import contest_of
from buttonmen.phases.sizes import Menu
from buttonmen.position import Seat
from buttonmen.skills import chance, focus
from buttonmen.words import listed
from games.table.keys import Key, Keys
from games.table.standing import Keeping, rival_of


@dataclass(frozen=True)
class Decision:
    position: Position
    number: int
    names: Sequence[str]  # of the seats
    sent: QueryDict  # what a refused form held

    @property
    def template(self) -> str:
        return f"games/table/decisions/{self.position.phase}.html"

    @property
    def seat(self) -> Seat:
        return self.position.seats[self.number]

    def _moves(self) -> list[Action]:
        return list(legal_actions(self.position, self.number))

    def _as_sent(self, rows: Iterable[Keys]) -> list[Keys]:
        return [row.as_sent(self.sent) for row in rows]


class AuxiliaryDecision(Decision):
    @property
    def may_accept(self) -> bool:
        return Auxiliary(accept=True) in self._moves()


class ReserveDecision(Decision):
    @property
    def dice(self) -> list[tuple[int, DieRecipe]]:
        return [
            (move.die, self.seat.recipe[move.die])
            for move in self._moves()
            if isinstance(move, Reserve) and move.die is not None
        ]


class RingDecision(Decision):
    @property
    def candidates(self) -> list[tuple[int, str]]:
        seats = (move.seat for move in self._moves() if isinstance(move, SendIn))
        return [(seat, self.names[seat]) for seat in seats]


class SizesDecision(Decision):
    @cached_property
    def menu(self) -> Menu:
        return Menu(self.seat)

    @property
    def rows(self) -> list[Keys]:
        return self._as_sent(self._rows())

    @cached_property
    def keeping(self) -> Keeping | None:
        rival, other = rival_of(self.position, self.number), 1 - self.number
        if rival is None or not (self.menu.letters or self.menu.option_dice):
            return None
        return Keeping(self.seat, rival, self.names[other], other in self.position.to_act)

    @property
    def advice(self) -> str:
        """For the sizes that are down to begin with."""
        rows = [row for row in self.rows if not row.name.startswith("plasma")]
        if self.keeping is None or not all(row.chosen for row in rows):
            return ""
        return self.keeping.advice_for({row.name: int(row.chosen or 0) for row in rows})

    def _rows(self) -> Iterator[Keys]:
        """Last round's choices are down to begin with."""
        dice = list(zip(self.menu.recipe, _last_choices(self.menu, self.seat.lineup), strict=True))
        last_swing = {die.letter: size for die, (size, _) in dice if size is not None}
        for letter in self.menu.letters:
            sizes, last = SWING_SIZES[letter], last_swing.get(letter)
            yield Keys.numbers(f"swing-{letter}", _sides_for(letter, last), sizes, last)
        for place, (die, (size, codes)) in enumerate(dice):
            which = f"die {place + 1}, ({die.form})"
            if die.options:
                yield Keys.numbers(f"option-{place}", _sides_for(which, size), die.sizes, size)
            if die.plasma:
                keys = [Key(each, _skill_names(each)) for each in die.plasma]
                yield Keys(f"plasma-{place}", f"Skills for {which}", keys, codes)


def _sides_for(what: str, last: int | None) -> str:
    return f"Sides for {what}" + (f" (last round: {last})" if last else "")


def _last_choices(menu: Menu, lineup: Row) -> Iterator[tuple[int | None, str | None]]:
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


class InitiativeDecision(Decision):
    @property
    def focus_rows(self) -> list[Keys]:
        if not any(focus.REACTION.moves(contest_of(self.position, self.number))):
            return []
        return self._as_sent(
            turn_down_keys("focus", place, die)
            for place, die in enumerate(self.seat.dice)
            if focus.can_focus(die, self.position.rules) and len(die.settings) > 1
        )

    @property
    def chance_dice(self) -> list[tuple[int, str]]:
        moves = chance.REACTION.moves(contest_of(self.position, self.number))
        unlike = {self.seat.dice[move.die]: move.die for move in moves}
        return [(place, showing(die)) for die, place in unlike.items()]


def showing(die: Die) -> str:
    return f"{die_name(die)} showing {face(die)}"


def turn_down_keys(prefix: str, place: int, die: Die) -> Keys:
    return Keys.numbers(f"{prefix}-{place}", f"Set the {showing(die)} to", die.settings, die.value)
