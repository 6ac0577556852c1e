"""One seat's side of the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from buttonmen import Phase, Position, Rules, parse_recipe, score
from buttonmen.dice import Die, DieRecipe, Recipe, Row
from buttonmen.position import Seat as Hand
from buttonmen.questions import in_play
from buttonmen.specials import SPECIALS
from buttonmen.specials.special import Special
from buttonmen.words import points
from games.models import Seat


@dataclass(frozen=True)
class Corner:
    seat: Seat
    is_own: bool
    rules: Rules
    position: Position | None  # as the viewer may know it; None before the game starts

    @property
    def special(self) -> Special | None:
        return SPECIALS.get(self.seat.button.special) if self.seat.button else None

    @property
    def wins(self) -> int:
        team = self.seat.team
        return 0 if self.position is None or team is None else self.position.wins[team]

    @property
    def wins_needed(self) -> int:
        return 0 if self.seat.team is None else self.rules.wins_needed[self.seat.team]

    @property
    def pips(self) -> list[bool]:
        return [pip < self.wins for pip in range(self.wins_needed)]

    @property
    def to_act(self) -> bool:
        return self.position is not None and self.seat.number in self.position.to_act

    @property
    def rolled(self) -> bool:
        in_round = (Phase.INITIATIVE, Phase.ATTACK, Phase.OVER)
        return self.position is not None and self.position.phase in in_round

    @property
    def dice(self) -> Sequence[Die | DieRecipe]:
        """Between rounds they have their sizes only if the viewer may know them."""
        hand = self._hand
        if hand and self.rolled:
            return hand.dice
        if (
            hand
            and not self.to_act
            and (sized := hand.lineup if hand.secret is None else hand.secret)
        ):
            return sized
        return in_play(self._recipe)

    @property
    def benched(self) -> Recipe:
        return tuple(die for die in self._recipe if not in_play((die,)))

    @property
    def captured(self) -> Row:
        return self._hand.captured if self._hand else ()

    @property
    def spent(self) -> Row:
        return self._hand.spent if self._hand else ()

    @property
    def score(self) -> str:
        return points(score(self._hand)) if self._hand and self.rolled else ""

    @property
    def _hand(self) -> Hand | None:
        return self.position.seats[self.seat.number] if self.position else None

    @property
    def _recipe(self) -> Recipe:
        if self._hand:
            return self._hand.recipe
        button = self.seat.button
        return parse_recipe(button.recipe) if button and button.recipe else ()
