"""Which of the computer's two searches a position needs. This does not load NumPy."""

from collections.abc import Iterable

from buttonmen import order
from buttonmen.actions import Action, Answer, Attack
from buttonmen.dice import CRAPS_DIE
from buttonmen.die_properties import skills_of
from buttonmen.icons import IN_ROUND, ready_icon
from buttonmen.position import Phase, Position, Seat
from buttonmen.specials import special_of

# The benchmarks count the estimated chances that are this near the truth.
ESTIMATE_ERROR = 0.03

_IDLE_ONCE_ROLLED = {"Auxiliary", "Plasma", "Reserve", "Select", "Sideboard", "Slow"}
_IDLE_AFTER_INITIATIVE = {"Chance", "Focus"}
_IN_BATCH_RULES = _IDLE_ONCE_ROLLED | {
    *("Deception", "Insult", "Maximum", "Null", "Poison", "Queer", "Rush", "Shadow", "Speed"),
    *("Stealth", "Stinger"),
}
_LIMITED_ATTACKS = {kind.name for kind in order.ATTACKS if kind.is_limited}


def needs_skill_search(position: Position) -> bool:
    """Return True if the batch rules would leave out a skill or special in the rest of a round."""
    dice = [die for seat in position.seats for die in seat.dice]
    skills = {skill.name for die in dice for skill in skills_of(die)}
    return (
        position.phase is not Phase.ATTACK
        or not skills <= _IN_BATCH_RULES | _IDLE_AFTER_INITIATIVE
        or any(die.special == CRAPS_DIE or die.value > die.size for die in dice)
        or any(special_of(s.button).acts_in_round and not s.special_used for s in position.seats)
    )


def needs_skill_network(seats: Iterable[Seat]) -> bool:
    """Return True if the batch rules may leave out a skill or special in a coming round."""
    for seat in seats:
        codes = "".join(die.skills + "".join(die.plasma) for die in seat.recipe)
        codes += "".join(die.skills for die in seat.dice)
        skills = {order.SKILLS[code].name for code in codes}
        if not skills <= _IN_BATCH_RULES or special_of(seat.button).acts_in_round:
            return True
    return False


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
    """Return True if an icon may yet act this round. No search follows one past the first move."""
    seats = range(len(position.seats))
    return position.rules.icons and any(ready_icon(position, seat) in IN_ROUND for seat in seats)
