"""Which skills the computer's look-ahead models. Pages can import this without loading NumPy."""

from buttonmen import order
from buttonmen.actions import Action, Answer, Attack
from buttonmen.dice import CRAPS_DIE
from buttonmen.die_properties import in_play, skills_of
from buttonmen.icons import IN_ROUND, ready_icon
from buttonmen.position import Position, Seat
from buttonmen.skills.giant_sized import GIANT_SIZED
from buttonmen.specials import crypto, special_of

# `benchmarks.shown_chances` counts the estimated chances that are this near the truth.
ESTIMATE_ERROR = 0.03

_MODELLED = {
    *("Auxiliary", "Chance", "Focus", "Reserve", "Slow"),  # idle once the first turn has begun
    *("Select", "Sideboard"),  # idle once the dice are rolled
    *("Deception", "Insult", "Maximum", "Null", "Poison", "Queer", "Rush", "Shadow", "Speed"),
    *("Stealth", "Stinger"),
}
_ACT_ON_OPENING_ROLL = {"Chance", "Focus"}  # which a chance before the roll leaves out
_LIMITED_ATTACKS = {kind.name for kind in order.ATTACKS if kind.is_limited}


def may_use_special(seat: Seat) -> bool:
    """Return True if the seat's special may yet act this round, which the look-ahead ignores."""
    is_pending = special_of(seat.button).acts_on_turn or seat.trick == crypto.SCORELESS_LOSS
    return (is_pending and not seat.special_used) or _has_craps_die(seat)


def may_be_paused(position: Position) -> bool:
    """Return True if a question may yet interrupt the round. No look-ahead follows those."""
    seats = position.seats
    is_giant = any(GIANT_SIZED.on(die) for seat in seats for die in seat.dice)
    return is_giant or any(map(_has_craps_die, seats))


def _has_craps_die(seat: Seat) -> bool:
    return any(die.special == CRAPS_DIE for die in seat.dice)


def is_limited(action: Action) -> bool:
    """Return True if the move spends something that must last the whole game."""
    if isinstance(action, Answer):
        return bool(action.picks) and order.ASKERS[action.asker].once_a_game
    return isinstance(action, Attack) and action.kind in _LIMITED_ATTACKS


def spends_early(position: Position, action: Action) -> bool:
    """Return True if the move spends what comes once a game, and a later round may want it."""
    if not is_limited(action):
        return False
    needs = zip(position.wins, position.rules.wins_needed, strict=False)
    return position.rules.format == "duel" and any(won + 1 < needed for won, needed in needs)


def may_use_icon(position: Position) -> bool:
    """Return True if an icon may yet act this round, which the look-ahead ignores."""
    seats = range(len(position.seats))
    return position.rules.icons and any(ready_icon(position, seat) in IN_ROUND for seat in seats)


def unmodelled_skills(position: Position) -> list[str]:
    """Return the skills in play that the look-ahead follows only in part, or not at all."""
    present = {skill for seat in position.seats for die in seat.dice for skill in skills_of(die)}
    return [
        each.name for each in order.ALL_SKILLS if each in present and each.name not in _MODELLED
    ]


def are_sizes_rough(position: Position) -> bool:
    """Return True if a chance before the roll leaves out a skill, special or icon in play."""
    dice = [die for seat in position.seats for die in in_play(seat.recipe)]
    skills = {skill.name for die in dice for skill in skills_of(die)}
    return (
        not skills <= _MODELLED - _ACT_ON_OPENING_ROLL
        or any(special_of(seat.button).key for seat in position.seats)
        or position.rules.icons
        or position.rules.first_move_rush
    )
