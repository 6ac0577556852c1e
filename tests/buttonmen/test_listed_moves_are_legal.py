"""On seeded small tables, trying every conceivable move must agree with the list of moves."""

import random
from contextlib import suppress
from itertools import combinations, permutations, product

import pytest
from msgspec.structs import replace

from buttonmen import (
    Attack,
    IllegalMove,
    Pass,
    Teleport,
    UnfinishedAttack,
    apply,
    legal_actions,
    order,
)
from tests.support.notation import ANN
from tests.support.random_games import random_icon_table, random_table

SEEDS, ICON_SEEDS = range(50), range(50, 62)
KINDS = sorted({kind.name for kind in order.ATTACKS})
TURBO_SIZES = (2, 12, 13)  # the small ones can be too small to Trip, and 13 is in no range


@pytest.fixture(params=[*SEEDS, *ICON_SEEDS])
def position(request):
    return (random_table if request.param in SEEDS else random_icon_table)(request.param)


class Luck:
    """Seeded, and unmoved by a pick that has only one way to fall."""

    def __init__(self, seed):
        self.rng = random.Random(seed)

    def pick(self, options, why):
        return self.rng.choice(options) if len(options) > 1 else options[0]


def is_accepted(position, move):
    with suppress(IllegalMove):
        return bool(apply(position, ANN, move, Luck(0)))
    return False


def groups_of(dice):
    return [each for size in range(len(dice)) for each in combinations(range(len(dice)), size + 1)]


def settings(choices):
    """Every way to give each place one of its choices, or to leave it out."""
    for picks in product(*([None, *each] for each in choices.values())):
        yield {place: pick for place, pick in zip(choices, picks, strict=True) if pick is not None}


def conceivable_attacks(position):
    own, foe = (seat.dice for seat in position.seats)
    fires = {place: range(die.value) for place, die in enumerate(own) if "F" in die.skills}
    has_turbo = any("!" in die.skills for die in own + foe)
    for attackers, group in product(groups_of(own), groups_of(foe)):
        turbos = {place: TURBO_SIZES for place in attackers if has_turbo and own[place].sizes}
        if has_turbo and len(attackers) == 1:
            turbos = {attackers[0]: TURBO_SIZES}  # it may become a copy of a Turbo die
        helpers = {place: values for place, values in fires.items() if place not in attackers}
        orders = permutations(group) if len(group) == len(attackers) else [group]
        for targets, kind in product(orders, KINDS):
            for fire, turbo in product(settings(helpers), settings(turbos)):
                yield Attack(attackers, targets, kind, fire, turbo)


def attacks_listed(position):
    return [move for move in legal_actions(position, ANN) if isinstance(move, Attack)]


def dice_and_help(move):
    return move.attackers, move.targets, frozenset(move.fire.items())


def test_every_listed_move_applies_and_is_listed_once(position):
    moves = list(legal_actions(position, ANN))
    assert [move for move in moves if not is_accepted(position, move)] == []
    assert len(set(map(repr, moves))) == len(moves)


def test_an_attack_is_accepted_exactly_when_it_is_listed(position):
    listed = {}
    for move in attacks_listed(position):
        listed.setdefault((move.kind, dice_and_help(move)), []).append(move.turbo)
    for move in conceivable_attacks(position):
        # A Turbo size that is not needed is ignored.
        needed = listed.get((move.kind, dice_and_help(move)), [])
        is_listed = any(turbo.items() <= move.turbo.items() for turbo in needed)
        assert is_accepted(position, move) == is_listed, move


def test_a_pass_or_a_swap_is_accepted_exactly_when_it_is_listed(position):
    listed = list(legal_actions(position, ANN))
    for move in [Pass(), *(Teleport(*places) for places in product(range(4), repeat=2))]:
        assert is_accepted(position, move) == (move in listed), move


def test_a_pass_is_open_exactly_when_every_attack_needs_a_warrior_or_is_optional(position):
    own = position.seats[ANN].dice
    optional = (
        move.kind in ("Sleep", "Combat", "Control")
        or any("`" in own[at].skills for at in move.attackers)
        for move in attacks_listed(position)
    )
    assert is_accepted(position, Pass()) == all(optional)


def test_the_kind_is_inferred_exactly_when_it_makes_no_difference(position):
    listed = attacks_listed(position)
    for move in {dice_and_help(move): move for move in listed}.values():
        rivals = [each for each in listed if dice_and_help(each)[:2] == dice_and_help(move)[:2]]
        open_kinds = {each.kind for each in rivals if each.fire == move.fire or not move.fire}
        futures = {future(position, replace(move, kind=kind)) for kind in open_kinds}
        if len(futures) == 1:
            assert future(position, replace(move, kind=None)) in futures, move
        else:
            with pytest.raises(UnfinishedAttack) as asked:
                apply(position, ANN, replace(move, kind=None), Luck(0))
            assert set(asked.value.kinds) == open_kinds, move


def future(position, move):
    """Where the move leads under several runs of luck, or None if more must be said."""
    with suppress(UnfinishedAttack):
        return tuple(apply(position, ANN, move, Luck(seed)).position for seed in range(16))
    return None
