"""The moves of a player outside the ring: regain a die, reroll a die, or tag in."""

from collections.abc import Iterator

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Attack, TagIn
from buttonmen.attack_kinds.base import PlacedDie
from buttonmen.attack_kinds.skill_attack import GROUP_SKILL, LONE_SKILL
from buttonmen.attacks.finder import SKILL_ONLY, AttackFinder
from buttonmen.attacks.validation import candidate_kinds, proposed_attack, why_illegal
from buttonmen.die_properties import addends_of, traits
from buttonmen.errors import IllegalMove
from buttonmen.events import Regained, Rested, Tagged
from buttonmen.position import Seat
from buttonmen.randomness import DrawReason
from buttonmen.skills.jolt import JOLT
from buttonmen.skills.radioactive import RADIOACTIVE
from buttonmen.skills.rage import RAGE
from buttonmen.working_seat import WorkingDie, WorkingSeat

# With these, dice or turns could be had over and over.
SKILLS_LOST_ON_REGAIN = RAGE.code + RADIOACTIVE.code + JOLT.code


def regain(side: WorkingSeat, place: int) -> None:
    """Roll the lost die at this place, and put it back in the seat's row."""
    lost = list(side.seat.lost)
    if not 0 <= place < len(lost):
        raise IllegalMove(
            "That is not one of your lost dice." if lost else "You have lost no dice."
        )
    die = side.roller.roll(
        replace(lost.pop(place), dizzy=False).losing(SKILLS_LOST_ON_REGAIN), DrawReason.REROLL
    )
    side.seat = replace(side.seat, lost=tuple(lost))
    side.working_dice.append(WorkingDie(die, len(side.working_dice)))
    side.log.append(Regained(side.number, die))


def rerollable(seat: Seat) -> list[int]:
    """Return the places of the dice that may be rerolled: all but Warriors."""
    return [place for place, die in enumerate(seat.dice) if not traits(die).optional]


def reroll(side: WorkingSeat, place: int) -> None:
    """Spend the turn on rerolling the die at this place."""
    working_die = side.at(place)
    if place not in rerollable(side.seat):
        raise IllegalMove("A Warrior cannot be rerolled until it is in play.")
    side.log.append(Rested(side.number))
    side.reroll(working_die)


class TagFinder(AttackFinder):
    """Lists and makes tags.

    A tag adds up like a Skill attack, but the other player's dice resist nothing, and no skill
    acts.
    """

    def __init__(self, seat: Seat, other: Seat) -> None:
        super().__init__(seat, replace(other, button=None), banned=SKILL_ONLY)
        self.donors, self.alters_targets = [], False
        self.own = tuple(map(_at_face_value, self.own))
        self.theirs = tuple(_exposed(_at_face_value(placed)) for placed in self.theirs)

    def moves(self, other: int) -> Iterator[TagIn]:
        ready = [placed for placed in self.own if not placed.traits.optional]
        for attack in self._attacks_by(ready, (LONE_SKILL, GROUP_SKILL)):
            yield TagIn(attack.attackers, attack.targets[0], other)

    def make(self, side: WorkingSeat, other: int, action: TagIn) -> None:
        """Validate the tag, log it and reroll the dice that it used."""
        proposed = proposed_attack(self, Attack(action.attackers, (action.target,), "Skill"))
        if any(placed.traits.optional for placed in proposed.attackers):
            raise IllegalMove("A Warrior cannot join a tag.")
        if reason := why_illegal(self, candidate_kinds(proposed)[0], proposed):
            raise IllegalMove(reason)
        used = [side.at(place) for place in sorted(action.attackers)]
        dice = tuple(working_die.die for working_die in used)
        side.log.append(Tagged(side.number, other, dice, proposed.targets[0].die))
        for working_die in used:
            side.reroll(working_die)


def _at_face_value(placed: PlacedDie) -> PlacedDie:
    """Return the die without the changes that an attack makes to its own or a target's value."""
    plain = placed.traits._replace(addends=addends_of(placed.die), target_rules=frozenset())
    return placed._replace(traits=plain, value=placed.die.value)


def _exposed(placed: PlacedDie) -> PlacedDie:
    """Return the die with no protection from any kind of attack."""
    return placed._replace(traits=placed.traits._replace(exposed_to=frozenset(order.ATTACKS)))
