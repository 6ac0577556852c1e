"""Carrying out an attack that has been judged legal."""

from msgspec.structs import replace

from buttonmen.actions import Attack
from buttonmen.attacks.kind import AttackKind
from buttonmen.chance import Chance, Why
from buttonmen.events import Attacked, Event, Rerolled
from buttonmen.position import Position
from buttonmen.rolling import roll


def resolve(
    position: Position,
    seat: int,
    defender: int,
    attack: Attack,
    kind: AttackKind,
    chance: Chance,
    log: list[Event],
) -> Position:
    own, foe = position.seats[seat], position.seats[defender]
    attackers = tuple(own.dice[place] for place in sorted(attack.attackers))
    targets = tuple(foe.dice[place] for place in sorted(attack.targets))
    log.append(Attacked(seat, defender, kind.name, attackers, targets))

    dice = list(own.dice)
    for place in sorted(attack.attackers):
        dice[place] = roll(dice[place], chance, Why.REROLL)
        log.append(Rerolled(seat, own.dice[place], dice[place]))
    left = tuple(die for place, die in enumerate(foe.dice) if place not in attack.targets)
    own = replace(own, dice=tuple(dice), captured=own.captured + targets)
    return position.with_seat(seat, own).with_dice(defender, left)
