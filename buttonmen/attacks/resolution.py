"""Carrying out a validated attack, for real or as a dry run."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from buttonmen import order
from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, borrowed_and_target
from buttonmen.attack_state import AttackRules, AttackState, Step, Steps
from buttonmen.attacks.finder import AttackFinder
from buttonmen.dice import Die, Row
from buttonmen.die_properties import placed_attacker
from buttonmen.events import Attacked, Borrowed, Counted, Event
from buttonmen.position import PausedTrip, Seat
from buttonmen.randomness import Chance, DrawReason
from buttonmen.skill_definition import Hook
from buttonmen.skills import trip
from buttonmen.working_seat import WorkingDie, WorkingSeat

_ESCAPING = frozenset(skill.code for skill in order.ALL_SKILLS if skill.may_escape)


def resolve_attack(
    own: WorkingSeat,
    theirs: WorkingSeat,
    attack: Attack,
    kind: AttackKind,
    terms: AttackRules,
    may_pause: bool = False,
) -> bool:
    """Carry out the attack on both working seats. Return True if it earned an extra turn."""
    return _run_steps(
        AttackState(
            attack,
            kind,
            own,
            theirs,
            terms,
            lambda working_die: attack.turbo[working_die.place],
            may_pause=may_pause,
        )
    )


def resume_trip(
    own: WorkingSeat, theirs: WorkingSeat, paused: PausedTrip, terms: AttackRules
) -> bool:
    """Carry out the steps that follow a Trip's roll. Return True if it earned an extra turn."""
    attack = Attack((paused.attacker,), (paused.target,), order.TRIP_ATTACK.name)
    # A Turbo die has had its size by now, so none is named.
    state = AttackState(attack, order.TRIP_ATTACK, own, theirs, terms, lambda each: each.die.size)
    attacker = own.at(paused.attacker)
    state.engage([attacker], [theirs.at(paused.target)])
    state.began, state.again, attacker.rolled = (paused.began,), paused.again, True
    during, after = _steps_for(frozenset(order.SKILLS))
    for step in (*during[during.index(trip.compare.run) :], *after):
        step(state)
    return state.again


def _run_steps(state: AttackState) -> bool:
    """Run the attack's steps, changing both seats. Return True if it earned an extra turn."""
    own, theirs = state.own, state.theirs
    codes = frozenset("".join([each.die.skills for each in own.working_dice + theirs.working_dice]))
    during, after = _steps_for(codes)
    for attackers, targets in _exchanges(state):
        borrowed = _take_out_borrowed(targets) if state.kind.borrows else None
        state.engage(attackers, targets)
        hit = tuple([target.die for target in targets])
        kind = state.kind
        sure = kind.sure and not (codes & _ESCAPING and any(map(_may_escape, hit)))
        own.log.append(Attacked(own.number, theirs.number, kind.name, state.began, hit, sure))
        if kind.compares and not order.VALUES.codes.isdisjoint(codes):
            own.log.extend(_counted_events(state, hit))
        if borrowed:
            own.log.append(Borrowed(own.number, theirs.number, borrowed.die, borrowed.place))
            theirs.reroll(borrowed)
        for step in during:
            step(state)
    for step in after:
        step(state)
    return state.again


def _take_out_borrowed(pair: list[WorkingDie]) -> WorkingDie:
    """Remove the die that is borrowed from the two opposing dice, and return it."""
    borrowed, _ = borrowed_and_target(
        [placed_attacker(at, each.die) for at, each in enumerate(pair)]
    )
    return pair.pop(borrowed.place)


def _may_escape(target: Die) -> bool:
    return not _ESCAPING.isdisjoint(target.skills)


def _counted_events(state: AttackState, targets: Row) -> Iterator[Counted]:
    """Yield an event for each attacker and target that did not count as its face."""
    for die in state.began:
        yield from order.VALUES.as_attacker(die).events(state.own.number)
    for die in targets:
        count = order.VALUES.as_target(die, state.theirs.seat.dice, state.began)
        yield from count.events(state.theirs.number)


def _exchanges(state: AttackState) -> list[tuple[list[WorkingDie], list[WorkingDie]]]:
    """Return the (attackers, targets) to resolve, in row order: one, unless they go in pairs."""
    attack, own, theirs = state.attack, state.own.working_dice, state.theirs.working_dice
    if state.kind.in_pairs:
        pairs = sorted(zip(attack.attackers, attack.targets, strict=True))
        return [([own[attacker]], [theirs[target]]) for attacker, target in pairs]
    attackers = [own[place] for place in sorted(attack.attackers)]
    return [(attackers, [theirs[place] for place in sorted(attack.targets)])]


@lru_cache(maxsize=1024)
def _steps_for(codes: frozenset[str]) -> tuple[list[Step], list[Step]]:
    """Return the steps during and after an attack, without those of skills not in `codes`."""

    def needed(steps: Steps) -> list[Step]:
        return [
            step.run if isinstance(step, Hook) else step
            for step in steps
            if not isinstance(step, Hook) or step.skill.code in codes
        ]

    return needed(order.ATTACK), needed(order.AFTER_ATTACK)


class DryRun(NamedTuple):
    """What an attack would ask for and do. Two attacks with equal dry runs are the same attack."""

    sizes_asked: dict[int, Die]  # by the attacker's place: the die that would take the size
    picks: list[Sequence[int]]
    seats: tuple[Seat, Seat]
    again: bool


class _LowestChance:
    """A `Chance` that always picks the lowest option, so that an attack that can fail does."""

    def __init__(self) -> None:
        self.picks: list[Sequence[int]] = []

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        if len(options) > 1:  # rolling a d1 is no different from leaving it
            self.picks.append(options)
        return options[0]


def dry_run(finder: AttackFinder, attack: Attack, kind: AttackKind) -> DryRun:
    """Resolve the attack on copies of the seats, so that no code has to predict the rules."""
    asked: dict[int, Die] = {}
    lowest = _LowestChance()
    own, theirs = working_seats((0, finder.seat), (1, finder.foe), lowest, [])
    recorder = _turbo_recorder(asked)
    again = _run_steps(
        AttackState(attack, kind, own, theirs, finder.terms, recorder, is_dry_run=True)
    )
    return DryRun(asked, lowest.picks, (own.to_seat(), theirs.to_seat()), again)


def _turbo_recorder(asked: dict[int, Die]) -> Callable[[WorkingDie], int]:
    """Return a `name_size` callback that records each die in `asked` and picks its least size."""

    def name_size(working_die: WorkingDie) -> int:
        asked[working_die.place] = working_die.die
        return min(working_die.die.sizes)

    return name_size


def working_seats(
    own: tuple[int, Seat], theirs: tuple[int, Seat], chance: Chance, log: list[Event]
) -> tuple[WorkingSeat, WorkingSeat]:
    """Return a `WorkingSeat` for each of two (number, seat) pairs."""
    return WorkingSeat(*own, order.REROLL, chance, log), WorkingSeat(
        *theirs, order.REROLL, chance, log
    )
