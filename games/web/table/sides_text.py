"""Sides, in words: who leads by how many, and how many the larger button must keep."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product

from django.utils.functional import cached_property

from buttonmen import Phase, Position
from buttonmen.dice import Recipe
from buttonmen.die_properties import in_play
from buttonmen.formats import format_of
from buttonmen.position import Seat
from buttonmen.score_margins import cannot_be_caught, lead_in_sides, sides_to_keep


def scoring_opponent(position: Position, seat: int) -> Seat | None:
    """None unless the two play for points."""
    is_scored = format_of(position.rules).terms.scored
    return position.seats[1 - seat] if is_scored and len(position.seats) == 2 else None


def lead_text(position: Position, seat: int) -> str:
    """`+4⅓ sides`, during a round."""
    rival = scoring_opponent(position, seat)
    if rival is None or not position.phase.is_rolled:
        return ""
    thirds = lead_in_sides(position.seats[seat], rival)
    sign = "+" if thirds > 0 else "\N{MINUS SIGN}"
    return f"{sign}{sides_text(abs(thirds))}" if thirds else "level"


def certain_winner(position: Position) -> int | None:
    for number, seat in enumerate(position.seats):
        rival = scoring_opponent(position, number)
        if rival and position.phase is Phase.ATTACK and cannot_be_caught(seat, rival):
            return number
    return None


def sides_text(thirds: int) -> str:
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
        dice = in_play(self.own.recipe + self.rival.recipe)
        return not any(die.skills or die.plasma or die.wild for die in dice)

    @property
    def facts(self) -> dict[str, object]:
        """All that the page needs to keep the advice in step with the keys."""
        recipe = in_play(self.own.recipe)
        advice = {total: self._advice(total) for total in _totals(recipe)}
        return {"fixed": _fixed_sides(recipe), "counts": _swing_counts(recipe), "advice": advice}

    def advice_for(self, sizes: Mapping[str, int]) -> str:
        """`sizes` go by the form's names for them, such as `swing-X` and `option-2`."""
        recipe = in_play(self.own.recipe)
        counts = _swing_counts(recipe)
        chosen = (size * counts.get(name.partition("-")[2], 1) for name, size in sizes.items())
        return self._advice(_fixed_sides(recipe) + sum(chosen))

    @cached_property
    def _theirs(self) -> tuple[int, int]:
        """The fewest sides that the rival may have, and the most."""
        if self.rival_is_choosing or self.rival.secret is not None or not self.rival.lineup:
            totals = _totals(in_play(self.rival.recipe))
            return totals[0], totals[-1]
        total = sum(die.size for die in self.rival.lineup)
        return total, total

    def _advice(self, own: int) -> str:
        fewest, most = self._theirs
        name = self.rival_name
        if fewest == most:
            return f"You would have {own} sides to {name}'s {most}, so {self._who(own, most)}."
        return (
            f"You would have {own} sides, and {name} may have {fewest} to {most}. "
            f"At {fewest}, {self._who(own, fewest)}; at {most}, {self._who(own, most)}."
        )

    def _who(self, own: int, theirs: int) -> str:
        if own == theirs:
            return "keeping any die wins"
        thirds = sides_to_keep(max(own, theirs), min(own, theirs))
        return (
            f"{'you' if own > theirs else self.rival_name} must keep more than {sides_text(thirds)}"
        )


def _fixed_sides(recipe: Recipe) -> int:
    return sum(half for die in recipe for half in die.halves if isinstance(half, int))


def _swing_counts(recipe: Recipe) -> dict[str, int]:
    letters = [half for die in recipe for half in die.halves if isinstance(half, str)]
    return {letter: letters.count(letter) for letter in letters}


def _totals(recipe: Recipe) -> list[int]:
    """Every number of sides that it can come to, ascending."""
    counts = _swing_counts(recipe)
    swings = {die.letter: die.sizes for die in recipe if die.letter}
    choices: list[Iterable[int]] = [die.options for die in recipe if die.options]
    choices += [[size * counts[letter] for size in sizes] for letter, sizes in swings.items()]
    totals = {_fixed_sides(recipe)}
    for choice in choices:
        totals = {total + more for total, more in product(totals, choice)}
    return sorted(totals)
