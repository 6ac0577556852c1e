"""Text about the score: a seat's lead, and how many sides the larger button must keep."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.functional import cached_property

from buttonmen import Phase, Position
from buttonmen.die_properties import in_play
from buttonmen.formats import format_of
from buttonmen.position import Seat
from buttonmen.recipe_sizes import fixed_sides, possible_totals, swing_counts
from buttonmen.score_margins import cannot_be_caught, lead_in_sides, sides_to_keep


def scoring_opponent(position: Position, seat: int) -> Seat | None:
    """Return the seat's opponent, or None unless this is a scored game for two."""
    is_scored = format_of(position.rules).terms.scored
    return position.seats[1 - seat] if is_scored and len(position.seats) == 2 else None


def lead_text(position: Position, seat: int) -> str:
    """Return the seat's lead, such as `+4⅓ sides`, or nothing outside a scored round."""
    rival = scoring_opponent(position, seat)
    if rival is None or not position.phase.is_rolled:
        return ""
    thirds = lead_in_sides(position.seats[seat], rival)
    sign = "+" if thirds > 0 else "\N{MINUS SIGN}"
    return f"{sign}{sides_text(abs(thirds))}" if thirds else "level"


def certain_winner(position: Position) -> int | None:
    """Return the seat that wins the round whichever dice fall, if there is one."""
    for number, seat in enumerate(position.seats):
        rival = scoring_opponent(position, number)
        if rival and position.phase is Phase.ATTACK and cannot_be_caught(seat, rival):
            return number
    return None


def sides_text(thirds: int) -> str:
    """Write a number of sides that is counted in thirds: 13 is `4⅓ sides`."""
    whole, part = divmod(thirds, 3)
    return f"{whole or ''}{('', '⅓', '⅔')[part]} side{'s' * (thirds > 3)}"


@dataclass(frozen=True)
class SidesToKeepAdvice:
    """What each size that a player may choose means for the sides that must be kept."""

    own: Seat
    rival: Seat
    rival_name: str
    rival_is_choosing: bool

    @property
    def are_plain(self) -> bool:
        """Return True if neither recipe has a skill or a Wildcard in play."""
        dice = in_play(self.own.recipe + self.rival.recipe)
        return not any(die.skills or die.plasma or die.wild for die in dice)

    @property
    def facts(self) -> dict[str, object]:
        """The data that the page's script needs to update the advice as sizes are picked."""
        recipe = in_play(self.own.recipe)
        advice = {total: self._advice(total) for total in possible_totals(recipe)}
        return {"fixed": fixed_sides(recipe), "counts": swing_counts(recipe), "advice": advice}

    def advice_for(self, sizes: Mapping[str, int]) -> str:
        """Return the advice for these sizes, keyed by form field: `swing-X`, `option-2`..."""
        recipe = in_play(self.own.recipe)
        counts = swing_counts(recipe)
        chosen = (size * counts.get(name.partition("-")[2], 1) for name, size in sizes.items())
        return self._advice(fixed_sides(recipe) + sum(chosen))

    @cached_property
    def _rival_range(self) -> tuple[int, int]:
        """The fewest sides that the rival may have, and the most."""
        if self.rival_is_choosing or self.rival.secret is not None or not self.rival.lineup:
            totals = possible_totals(in_play(self.rival.recipe))
            return totals[0], totals[-1]
        total = sum(die.size for die in self.rival.lineup)
        return total, total

    def _advice(self, own: int) -> str:
        """Return what it takes to win if the player's dice have `own` sides in all."""
        fewest, most = self._rival_range
        name = self.rival_name
        if fewest == most:
            return f"You would have {own} sides to {name}'s {most}, so {self._to_win(own, most)}."
        return (
            f"You would have {own} sides, and {name} may have {fewest} to {most}. "
            f"At {fewest}, {self._to_win(own, fewest)}; at {most}, {self._to_win(own, most)}."
        )

    def _to_win(self, own: int, theirs: int) -> str:
        """Return a phrase that says who must keep how many sides, given both totals."""
        if own == theirs:
            return "keeping any die wins"
        thirds = sides_to_keep(max(own, theirs), min(own, theirs))
        return (
            f"{'you' if own > theirs else self.rival_name} must keep more than {sides_text(thirds)}"
        )
