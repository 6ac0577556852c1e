"""A candidate move as the analysis pages show it: in words, with the dice that it uses marked."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, assert_never

from buttonmen import Action, Die, Position, actions
from buttonmen.dice import Row, changed_values
from buttonmen.narration import describe_move
from buttonmen.phases.size_choice import SizeMenu
from games.computer.odds import Odds


class DiceRow(NamedTuple):
    """One seat's dice, and whether the move uses each."""

    is_near: bool
    dice: list[tuple[Die, bool]]


class ShownMove(NamedTuple):
    words: str
    lines: tuple[DiceRow, ...]  # the far side's first
    is_rolled: bool = True


class ShownChoice(NamedTuple):
    move: ShownMove
    odds: Odds  # the mover's
    is_best: bool
    is_played: bool


def show_choices(
    position: Position,
    mover: int,
    choices: Sequence[tuple[Action, Odds]],
    near: int,
    played: Action | None = None,
) -> list[ShownChoice]:
    """Describe moves that are ranked best first, marking the best and any that was played."""
    return [
        ShownChoice(
            show_move(position, move, near, mover), odds, odds == choices[0][1], move == played
        )
        for move, odds in choices
    ]


def show_move(position: Position, action: Action, near: int, mover: int | None = None) -> ShownMove:
    """Describe a move in a duel, as seen from the seat `near`. Give `mover` if both are to act."""
    mover = position.to_act[0] if mover is None else mover
    words = describe_move(position, mover, action)
    if isinstance(action, actions.Choose):
        menu = SizeMenu(position.seats[mover])
        is_chosen = (bool(die.letter or die.options or die.plasma) for die in menu.recipe)
        lineup = list(zip(menu.lineup(action), is_chosen, strict=True))
        return ShownMove(words, (DiceRow(mover == near, lineup),), is_rolled=False)
    own = position.seats[mover].dice
    used = dict(zip((mover, 1 - mover), _places_used(action, own), strict=True))

    def row(seat: int) -> DiceRow:
        dice = enumerate(position.seats[seat].dice)
        return DiceRow(seat == near, [(die, place in used[seat]) for place, die in dice])

    return ShownMove(words, (row(1 - near), row(near)))


def _places_used(action: Action, own: Row) -> tuple[Collection[int], Collection[int]]:
    """Return the indexes of the dice that the move uses: the mover's, then the opponent's."""
    match action:
        case actions.Attack(attackers, targets):
            return (*attackers, *changed_values(own, action.fire)), targets
        case actions.Teleport(die, target):
            return (die,), (target,)
        case actions.Focus(values):
            return changed_values(own, values), ()
        case actions.TakeChance(die):
            return (die,), ()
        case actions.Answer():
            return (), ()  # its words name the dice
        case actions.Decline() | actions.Pass() | actions.Surrender() | actions.Resign():
            return (), ()
        case (
            actions.Auxiliary()
            | actions.Reserve()
            | actions.SendIn()
            | actions.BringIn()
            | actions.Choose()
            | actions.Regain()
            | actions.Reroll()
            | actions.TagIn()
        ):
            raise ValueError(f"{action} is not a move in a round of a duel.")
        case _:
            assert_never(action)
