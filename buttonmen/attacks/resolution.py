"""Carrying out an attack that has been judged legal, for real or as a rehearsal."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from buttonmen import order
from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind
from buttonmen.attack_state import AttackRules, AttackState, Step, Steps
from buttonmen.attacks.finder import AttackFinder
from buttonmen.chance import Chance, DrawReason
from buttonmen.dice import Die
from buttonmen.events import Attacked, Event
from buttonmen.position import Seat
from buttonmen.skill_definition import Hook
from buttonmen.working_seat import WorkingDie, WorkingSeat


def resolve_attack(
    own: WorkingSeat, theirs: WorkingSeat, attack: Attack, kind: AttackKind, terms: AttackRules
) -> bool:
    """Whether it earned an extra turn."""
    return _run_steps(
        AttackState(attack, kind, own, theirs, terms, lambda fighter: attack.turbo[fighter.place])
    )


def _run_steps(clash: AttackState) -> bool:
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


def _exchanges(clash: AttackState) -> list[tuple[list[WorkingDie], list[WorkingDie]]]:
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


class DryRun(NamedTuple):
    """What an attack would ask and do. Two attacks that rehearse alike are the same attack."""

    sizes_asked: dict[int, Die]  # by the attacker's place: the die that would take the size
    picks: list[Sequence[int]]
    seats: tuple[Seat, Seat]
    again: bool


class _LowestChance:
    """Luck at its lowest, where an attack that can fail does."""

    def __init__(self) -> None:
        self.picks: list[Sequence[int]] = []

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        if len(options) > 1:  # rolling a d1 is no different from leaving it
            self.picks.append(options)
        return options[0]


def dry_run(bout: AttackFinder, attack: Attack, kind: AttackKind) -> DryRun:
    """Try it on the real rules, so that nothing has to predict them."""
    asked: dict[int, Die] = {}
    lowest = _LowestChance()
    own, theirs = working_seats((0, bout.seat), (1, bout.foe), lowest, [])
    again = _run_steps(AttackState(attack, kind, own, theirs, bout.terms, _turbo_recorder(asked)))
    return DryRun(asked, lowest.picks, (own.seated(), theirs.seated()), again)


def _turbo_recorder(asked: dict[int, Die]) -> Callable[[WorkingDie], int]:
    def name_size(fighter: WorkingDie) -> int:
        asked[fighter.place] = fighter.die
        return min(fighter.die.sizes)

    return name_size


def working_seats(
    own: tuple[int, Seat], theirs: tuple[int, Seat], chance: Chance, log: list[Event]
) -> tuple[WorkingSeat, WorkingSeat]:
    return WorkingSeat(*own, order.REROLL, chance, log), WorkingSeat(
        *theirs, order.REROLL, chance, log
    )
