"""All that the board knows of a position. It is the board's question, and its address."""

from typing import Self

from django.db.models import TextChoices
from django.urls import reverse
from django.utils.http import urlencode

from analysis.board.dice_parser import format_dice
from buttonmen import Button, Die, Phase, Position, Rules
from buttonmen.base_struct import FrozenStruct
from buttonmen.dice import Row
from buttonmen.die_properties import captured_score
from buttonmen.position import Seat
from buttonmen.specials import SPECIALS

SIDE_NAMES = ("red", "white")

# The others have done their work by the time that the dice are rolled.
SPECIALS_IN_PLAY = {
    key: special
    for key, special in SPECIALS.items()
    if special.never_makes or special.never_suffers or special.moves_last
}


class Situation(TextChoices):
    ATTACK = "", "An ordinary turn"
    PASSED = "passed", "The other side has just passed"
    INITIATIVE = "initiative", "It may try for the initiative"


class BoardSide(FrozenStruct, frozen=True):
    dice: Row
    captured: int = 0  # half points
    special: str = ""

    @classmethod
    def of(cls, seat: Seat) -> Self:
        special = seat.button.special if seat.button else ""
        captured = captured_score(seat.captured)
        return cls(seat.dice, captured, special if special in SPECIALS_IN_PLAY else "")

    def seat(self, team: int) -> Seat:
        button = Button(SIDE_NAMES[team].title(), "", self.special)
        return Seat(button, team, dice=self.dice, captured=_dice_worth(self.captured))


class BoardPosition(FrozenStruct, frozen=True):
    corners: tuple[BoardSide, ...]  # as `SIDES`
    turn: int = 0
    moment: str = ""

    @classmethod
    def of(cls, position: Position, red: int) -> Self:
        """Of a duel whose dice are rolled."""
        corners = tuple(BoardSide.of(position.seats[seat]) for seat in (red, 1 - red))
        moment = Situation.PASSED if position.passes else Situation.ATTACK
        moment = Situation.INITIATIVE if position.phase is Phase.INITIATIVE else moment
        return cls(corners, int(position.to_act[0] != red), moment.value)

    @property
    def position(self) -> Position:
        return Position(
            Rules(),
            tuple(corner.seat(team) for team, corner in enumerate(self.corners)),
            Phase.INITIATIVE if self.moment == Situation.INITIATIVE else Phase.ATTACK,
            wins=(0, 0),
            to_act=(self.turn,),
            initiative=1 - self.turn,
            passes=int(self.moment == Situation.PASSED),
        )

    @property
    def address(self) -> str:
        query = {"turn": SIDE_NAMES[self.turn], "moment": self.moment}
        for side, corner in zip(SIDE_NAMES, self.corners, strict=True):
            query[side] = format_dice(corner.dice)
            query[f"{side}_captured"] = f"{corner.captured / 2:g}" if corner.captured else ""
            query[f"{side}_special"] = corner.special
        return f"{reverse('board')}?{urlencode({k: v for k, v in query.items() if v})}"


def _dice_worth(halves: int) -> Row:
    """A captured die scores its size, and a Poison one costs half of its own."""
    plain = max((halves + 1) // 2, 0)
    return Die((plain,)), Die((2 * plain - halves,), skills="p")
