"""A position as the analysis board holds it, in a job's question and in the page's URL."""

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
from buttonmen.skills import sleep
from buttonmen.specials import SPECIALS, special_of

SIDE_NAMES = ("red", "white")

# Other specials have no effect once the dice are rolled.
SPECIALS_IN_PLAY = {
    key: special
    for key, special in SPECIALS.items()
    if special.never_makes
    or special.never_suffers
    or special.moves_last
    or special.again_after
    or special.skill_attack
    or special.acts_on_turn
}


class Situation(TextChoices):
    """The kind of decision that the side to move faces."""

    ATTACK = "", "An ordinary turn"
    PASSED = "passed", "The other side has just passed"
    INITIATIVE = "initiative", "It may try for the initiative"
    EXTRA_TURN = "extra", "It is taking an extra turn that its special earned"
    SLEPT = "slept", "The other side has just made a Sleep attack"


class BoardSide(FrozenStruct, frozen=True):
    """One side's dice, score from captures and button special."""

    dice: Row
    captured: int = 0  # half points
    special: str = ""

    @classmethod
    def of(cls, seat: Seat) -> Self:
        special = seat.button.special if seat.button and not seat.special_used else ""
        captured = captured_score(seat.captured)
        return cls(seat.dice, captured, special if special in SPECIALS_IN_PLAY else "")

    def seat(self, team: int, moment: str) -> Seat:
        """Return this side as a seat of the rules core. `moment` is "" unless it is to move."""
        button = Button(SIDE_NAMES[team].title(), "", self.special)
        barred = special_of(button).again_after if moment == Situation.EXTRA_TURN else ""
        barred = sleep.ATTACK.name if moment == Situation.SLEPT else barred
        captured = _dice_worth(self.captured)
        return Seat(button, team, dice=self.dice, captured=captured, barred=barred)


class BoardPosition(FrozenStruct, frozen=True):
    """Both sides and whose turn it is. The field names are stored, and are part of a job's key."""

    corners: tuple[BoardSide, ...]  # in the order of `SIDE_NAMES`
    turn: int = 0
    moment: str = ""

    @classmethod
    def of(cls, position: Position, red: int) -> Self:
        """Build one from a duel whose dice are rolled, with seat number `red` as Red."""
        corners = tuple(BoardSide.of(position.seats[seat]) for seat in (red, 1 - red))
        moment = Situation.PASSED if position.passes else Situation.ATTACK
        if barred := position.seats[position.to_act[0]].barred:
            moment = Situation.SLEPT if barred == sleep.ATTACK.name else Situation.EXTRA_TURN
        moment = Situation.INITIATIVE if position.phase is Phase.INITIATIVE else moment
        return cls(corners, int(position.to_act[0] != red), moment.value)

    @property
    def position(self) -> Position:
        """Return the equivalent position of the rules core."""
        sides = enumerate(self.corners)
        return Position(
            Rules(),
            tuple(
                side.seat(team, self.moment if team == self.turn else "") for team, side in sides
            ),
            Phase.INITIATIVE if self.moment == Situation.INITIATIVE else Phase.ATTACK,
            wins=(0, 0),
            to_act=(self.turn,),
            initiative=1 - self.turn,
            passes=int(self.moment == Situation.PASSED),
        )

    @property
    def url(self) -> str:
        """Return the URL of the analysis board showing this position."""
        query = {"turn": SIDE_NAMES[self.turn], "moment": self.moment}
        for side_name, side in zip(SIDE_NAMES, self.corners, strict=True):
            query[side_name] = format_dice(side.dice)
            query[f"{side_name}_captured"] = f"{side.captured / 2:g}" if side.captured else ""
            query[f"{side_name}_special"] = side.special
        return f"{reverse('board')}?{urlencode({k: v for k, v in query.items() if v})}"


def left_out_by_board(position: Position) -> str:
    """Return what affects this position's chances and cannot be set on the board, or ""."""
    if position.rules.first_move_rush and position.phase is Phase.INITIATIVE:
        return "this game's house rules"
    if position.rules.icons:
        return "the buttons' icons"
    if any(seat.trick for seat in position.seats):
        return "Crypto's trick"
    return ""


def _dice_worth(halves: int) -> Row:
    """Return two dice that are worth this many half points when captured.

    A captured die scores its size, and a captured Poison die costs half of its size.
    """
    plain = max((halves + 1) // 2, 0)
    return Die((plain,)), Die((2 * plain - halves,), skills="p")
