"""Who leads a scored round between two, in sides, and whether the lead is certain.

Sides are counted in thirds, as scores are in halves, so that they stay whole numbers.
"""

from buttonmen import order
from buttonmen.die_properties import die_score, score
from buttonmen.position import Seat
from buttonmen.skill_definition import Hook
from buttonmen.skills import boom, fire, jolt, null, teleport, time_and_space, trip

# These act during an attack, but never make a die matter more to the score than it does now.
_WORTH_PRESERVING_SKILLS = (
    boom.BOOM,
    fire.FIRE,
    jolt.JOLT,
    null.NULL,
    time_and_space.TIME_AND_SPACE,
    trip.TRIP,
)
_HOOKS = (*order.ATTACK, *order.REROLL.redraw, *order.REROLL.step, *order.REROLL.after)
_WORTH_CHANGING_CODES = {
    *(
        row.skill.code
        for row in _HOOKS
        if isinstance(row, Hook) and row.skill not in _WORTH_PRESERVING_SKILLS
    ),
    teleport.TELEPORT.code,
}


def lead_in_sides(own: Seat, rival: Seat) -> int:
    """Return how many more sides than its rival a seat can lose and still draw, in thirds."""
    return score(own) - score(rival)  # two thirds of the points is one third of the halves


def sides_to_keep(larger: int, smaller: int) -> int:
    """Return what the larger button must keep more than to win, having taken every die."""
    return 2 * (larger - smaller)


def worth_may_change(own: Seat, rival: Seat) -> bool:
    """Return True if a skill on the table may yet change what some die is worth."""
    return any(
        code in _WORTH_CHANGING_CODES for die in own.dice + rival.dice for code in die.skills
    )


def cannot_be_caught(own: Seat, rival: Seat) -> bool:
    """Return True if the seat stays ahead whichever dice fall, and no die's worth may change."""
    if worth_may_change(own, rival):
        return False
    # A Poison die's stake is negative: it is losing one that helps.
    at_risk = sum(stake for stake in _stakes(own) if stake > 0)
    to_shed = sum(-stake for stake in _stakes(rival) if stake < 0)
    return score(own) - score(rival) > at_risk + to_shed


def _stakes(seat: Seat) -> list[int]:
    """Return how far the capture of each die would move the difference in scores."""
    return [die_score(die, captured=False) + die_score(die, captured=True) for die in seat.dice]
