"""What a player outside the ring can do with their own dice: regain, reroll, tag in."""

from collections.abc import Iterator

from msgspec.structs import replace

from buttonmen import order
from buttonmen.actions import Attack, TagIn
from buttonmen.attack_kinds.base import PlacedDie
from buttonmen.attacks.finder import SKILL_ONLY, AttackFinder
from buttonmen.attacks.validation import candidate_kinds, proposed_attack, why_illegal
from buttonmen.chance import DrawReason
from buttonmen.die_properties import traits
from buttonmen.errors import IllegalMove
from buttonmen.events import Regained, Rested, Tagged
from buttonmen.position import Seat
from buttonmen.skills.jolt import JOLT
from buttonmen.skills.radioactive import RADIOACTIVE
from buttonmen.skills.rage import RAGE
from buttonmen.working_seat import WorkingDie, WorkingSeat

# With these, dice or turns could be had over and over.
SKILLS_LOST_ON_REGAIN = RAGE.code + RADIOACTIVE.code + JOLT.code


def regain(side: WorkingSeat, place: int) -> None:
    lost = list(side.seat.lost)
    if not 0 <= place < len(lost):
        raise IllegalMove(
            "That is not one of your lost dice." if lost else "You have lost no dice."
        )
    die = side.cup.roll(
        replace(lost.pop(place), dizzy=False).losing(SKILLS_LOST_ON_REGAIN), DrawReason.REROLL
    )
    side.seat = replace(side.seat, lost=tuple(lost))
    side.fighters.append(WorkingDie(die, len(side.fighters)))
    side.log.append(Regained(side.number, die))


def rerollable(seat: Seat) -> list[int]:
    return [place for place, die in enumerate(seat.dice) if not traits(die).optional]


def reroll(side: WorkingSeat, place: int) -> None:
    fighter = side.at(place)
    if place not in rerollable(side.seat):
        raise IllegalMove("A Warrior cannot be rerolled until it is in play.")
    side.log.append(Rested(side.number))
    side.reroll(fighter)


class TagFinder(AttackFinder):
    """A Skill attack in form only: the other player's dice resist nothing, and no skill acts."""

    def __init__(self, seat: Seat, other: Seat) -> None:
        super().__init__(seat, replace(other, button=None), banned=SKILL_ONLY)
        self.donors = []
        self.theirs = tuple(map(_exposed, self.theirs))

    def moves(self, other: int) -> Iterator[TagIn]:
        ready = [piece for piece in self.own if not piece.traits.optional]
        for attack in self._attacks_by(ready):
            yield TagIn(attack.attackers, attack.targets[0], other)

    def make(self, side: WorkingSeat, other: int, action: TagIn) -> None:
        blow = proposed_attack(self, Attack(action.attackers, (action.target,), "Skill"))
        if any(piece.traits.optional for piece in blow.attackers):
            raise IllegalMove("A Warrior cannot join a tag.")
        if reason := why_illegal(self, candidate_kinds(blow)[0], blow):
            raise IllegalMove(reason)
        used = [side.at(place) for place in sorted(action.attackers)]
        dice = tuple(fighter.die for fighter in used)
        side.log.append(Tagged(side.number, other, dice, blow.targets[0].die))
        for fighter in used:
            side.reroll(fighter)


def _exposed(piece: PlacedDie) -> PlacedDie:
    return piece._replace(traits=piece.traits._replace(exposed_to=frozenset(order.ATTACKS)))
