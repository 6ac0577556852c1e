"""One seat's side of the table."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.functional import cached_property

from buttonmen import Button, Position, Rules, parse_recipe, score
from buttonmen.dice import Die, DieRecipe, Recipe, Row
from buttonmen.die_properties import in_play
from buttonmen.english import format_points
from buttonmen.formats import format_of
from buttonmen.formats.duel import Duel
from buttonmen.position import Seat as Hand
from buttonmen.recipes import write_recipe
from buttonmen.skills.reserve import RESERVE
from buttonmen.specials import SPECIALS
from buttonmen.specials.base import Special
from games.models import ButtonCopy, Seat
from games.web.table import sides_text
from games.web.table.last_move_marks import DieSlot, LastMoveMarks


@dataclass(frozen=True)
class SeatPanel:
    seat: Seat
    is_own: bool
    rules: Rules
    position: Position | None  # as the viewer may know it; None before the game starts
    last_move: LastMoveMarks = field(default_factory=LastMoveMarks)

    @cached_property
    def button(self) -> ButtonCopy | None:
        """The one in the fight. None while a collection has yet to field one."""
        if self._hand is None or len(self.seat.buttons) == 1:
            return self.seat.button
        return self._copy_of(self._hand.button) if self._hand.button else None

    @property
    def button_name(self) -> str:
        if self.button:
            return self.button.name
        return "" if self._hand else self.seat.button_name

    @property
    def bench(self) -> list[ButtonCopy]:
        return list(map(self._copy_of, self._hand.bench)) if self._hand else []

    def _copy_of(self, button: Button) -> ButtonCopy:
        wanted = (button.name, button.recipe)
        return next(copy for copy in self.seat.buttons if (copy.name, copy.recipe) == wanted)

    @property
    def special(self) -> Special | None:
        return SPECIALS.get(self.button.special) if self.button else None

    @property
    def special_help(self) -> str:
        if self.button and self.button.special_ignored:
            return "This button has a printed special that is not applied here."
        return self.special.help if self.special else ""

    @property
    def notation(self) -> str:
        return write_recipe(self._recipe)

    @property
    def left(self) -> bool:
        return self._hand is not None and self._hand.left

    @property
    def wins(self) -> int:
        team = self.seat.team
        return 0 if self.position is None or team is None else self.position.wins[team]

    @property
    def wins_needed(self) -> int:
        """0 where rounds are not what is counted."""
        is_duel = self.rules.format == Duel.name
        return self.rules.wins_needed[self.seat.number] if is_duel else 0

    @property
    def pips(self) -> list[bool]:
        return [pip < self.wins for pip in range(self.wins_needed)]

    @property
    def to_act(self) -> bool:
        return self.position is not None and self.seat.number in self.position.to_act

    @property
    def rolled(self) -> bool:
        if self.position is None or self._hand is None:
            return False
        return self.position.initiative is not None or bool(self._hand.dice)

    @cached_property
    def dice(self) -> Sequence[Die | DieRecipe]:
        """Between rounds they have their sizes only if the viewer may know them."""
        hand = self._hand
        if hand and (self.rolled or hand.left):
            return hand.dice
        if (
            hand
            and not self.to_act
            and (sized := hand.lineup if hand.secret is None else hand.secret)
        ):
            return sized
        return in_play(self._recipe)

    @property
    def spots(self) -> list[DieSlot]:
        whose = f"{self.seat.number}:" if self.position and len(self.position.seats) > 2 else ""
        return self.last_move.spots(self.seat.number, self.dice, whose)

    @property
    def trophies(self) -> list[tuple[Die, bool]]:
        """Each captured die, and whether the last move took it."""
        first_new = len(self.captured) - self.last_move.captures(self.seat.number)
        return [(die, at >= first_new) for at, die in enumerate(self.captured)]

    @cached_property
    def benched(self) -> Recipe:
        return tuple(die.losing(RESERVE.code) for die in self._recipe if RESERVE.on(die))

    @property
    def captured(self) -> Row:
        return self._hand.captured if self._hand else ()

    @property
    def spent(self) -> Row:
        return self._hand.spent if self._hand else ()

    @property
    def lost(self) -> Row:
        return self._hand.lost if self._hand else ()

    @cached_property
    def score(self) -> str:
        is_scored = self.rolled and format_of(self.rules).terms.scored
        return format_points(score(self._hand)) if self._hand and is_scored else ""

    @cached_property
    def lead(self) -> str:
        return sides_text.lead_text(self.position, self.seat.number) if self.position else ""

    @property
    def _hand(self) -> Hand | None:
        return self.position.seats[self.seat.number] if self.position else None

    @property
    def _recipe(self) -> Recipe:
        if self._hand:
            return self._hand.recipe
        button = self.seat.button
        return parse_recipe(button.recipe) if button and button.recipe else ()
