"""How a scored round between two stands, in the terms that players use.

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
_HOOKS = (*order.ATTACK, *order.REROLL.redraw, *order.REROLL.step)
_WORTH_CHANGING_CODES = {
    *(
        row.skill.code
        for row in _HOOKS
        if isinstance(row, Hook) and row.skill not in _WORTH_PRESERVING_SKILLS
    ),
    teleport.TELEPORT.code,
}


def lead_in_sides(own: Seat, rival: Seat) -> int:
    """How many more sides than its rival a seat can lose from here and still draw."""
    return score(own) - score(rival)  # two thirds of the points is one third of the halves


def sides_to_keep(larger: int, smaller: int) -> int:
    """The larger button, having taken every die, wins only if it keeps more than this."""
    return 2 * (larger - smaller)


def worth_may_change(own: Seat, rival: Seat) -> bool:
    return any(
        code in _WORTH_CHANGING_CODES for die in own.dice + rival.dice for code in die.skills
    )


def cannot_be_caught(own: Seat, rival: Seat) -> bool:
    """Whether the seat stays ahead whichever dice fall. False if a die's worth may yet change."""
    if worth_may_change(own, rival):
        return False
    # A Poison die's stake is negative: it is losing one that helps.
    at_risk = sum(stake for stake in _stakes(own) if stake > 0)
    to_shed = sum(-stake for stake in _stakes(rival) if stake < 0)
    return score(own) - score(rival) > at_risk + to_shed


def _stakes(seat: Seat) -> list[int]:
    """How far the capture of each die would move the difference in scores."""
    return [die_score(die, captured=False) + die_score(die, captured=True) for die in seat.dice]
