"""Carrying out an attack that has been judged legal, for real or as a rehearsal."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from buttonmen import order
from buttonmen.actions import Attack
from buttonmen.attacks.bout import Bout
from buttonmen.attacks.clash import Clash, Step, Steps, Terms
from buttonmen.attacks.kind import AttackKind
from buttonmen.chance import Chance, Why
from buttonmen.dice import Die
from buttonmen.events import Attacked, Event
from buttonmen.position import Seat
from buttonmen.side import Fighter, Side
from buttonmen.skills.skill import Hook


def resolve(own: Side, theirs: Side, attack: Attack, kind: AttackKind, terms: Terms) -> bool:
    """Whether it earned an extra turn."""
    return _run(
        Clash(attack, kind, own, theirs, terms, lambda fighter: attack.turbo[fighter.place])
    )


def _run(clash: Clash) -> bool:
    own, theirs = clash.own, clash.theirs
    codes = frozenset("".join([each.die.skills for each in own.fighters + theirs.fighters]))
    during, after = _steps_for(codes)
    for attackers, targets in _exchanges(clash):
        clash.engage(attackers, targets)
        hit = tuple([target.die for target in targets])
        kind = clash.kind
        own.log.append(Attacked(own.number, theirs.number, kind.name, clash.began, hit, kind.sure))
        for step in during:
            step(clash)
    for step in after:
        step(clash)
    return clash.again


def _exchanges(clash: Clash) -> list[tuple[list[Fighter], list[Fighter]]]:
    """Who meets whom, in row order."""
    attack, own, theirs = clash.attack, clash.own.fighters, clash.theirs.fighters
    if clash.kind.in_pairs:
        pairs = sorted(zip(attack.attackers, attack.targets, strict=True))
        return [([own[attacker]], [theirs[target]]) for attacker, target in pairs]
    attackers = [own[place] for place in sorted(attack.attackers)]
    return [(attackers, [theirs[place] for place in sorted(attack.targets)])]


@lru_cache(maxsize=1024)
def _steps_for(codes: frozenset[str]) -> tuple[list[Step], list[Step]]:
    """The order's rows, less those of skills that are not on the table."""

    def needed(steps: Steps) -> list[Step]:
        return [
            step.run if isinstance(step, Hook) else step
            for step in steps
            if not isinstance(step, Hook) or step.skill.code in codes
        ]

    return needed(order.ATTACK), needed(order.AFTER_ATTACK)


class Rehearsal(NamedTuple):
    """What an attack would ask and do. Two attacks that rehearse alike are the same attack."""

    sizes_asked: dict[int, Die]  # by the attacker's place: the die that would take the size
    picks: list[Sequence[int]]
    seats: tuple[Seat, Seat]
    again: bool


class _Lowest:
    """Luck at its lowest, where an attack that can fail does."""

    def __init__(self) -> None:
        self.picks: list[Sequence[int]] = []

    def pick(self, options: Sequence[int], why: Why) -> int:
        if len(options) > 1:  # rolling a d1 is no different from leaving it
            self.picks.append(options)
        return options[0]


def rehearse(bout: Bout, attack: Attack, kind: AttackKind) -> Rehearsal:
    """Try it on the real rules, so that nothing has to predict them."""
    asked: dict[int, Die] = {}
    lowest = _Lowest()
    own, theirs = sides((0, bout.seat), (1, bout.foe), lowest, [])
    again = _run(Clash(attack, kind, own, theirs, bout.terms, _asker(asked)))
    return Rehearsal(asked, lowest.picks, (own.seated(), theirs.seated()), again)


def _asker(asked: dict[int, Die]) -> Callable[[Fighter], int]:
    def name_size(fighter: Fighter) -> int:
        asked[fighter.place] = fighter.die
        return min(fighter.die.sizes)

    return name_size


def sides(
    own: tuple[int, Seat], theirs: tuple[int, Seat], chance: Chance, log: list[Event]
) -> tuple[Side, Side]:
    return Side(*own, order.REROLL, chance, log), Side(*theirs, order.REROLL, chance, log)
