"""What must hold at every move of seeded games between random recipes."""

import json
import random
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import combinations, product
from typing import NamedTuple, get_args

import pytest

from buttonmen import (
    Action,
    Attack,
    Button,
    IllegalMove,
    Pass,
    Phase,
    Position,
    RandomChance,
    Rules,
    Surrender,
    Tape,
    apply,
    legal_actions,
    narrate,
    order,
    start,
    storage,
)
from buttonmen.chance import Draw, SealedChance
from buttonmen.events import Event
from buttonmen.phases.rounds import LAST_ROUND
from tests.support.notation import NAMES

SEEDS = range(40)
FORMS = ["0", "1", "2", "4", "6", "8", "12", "20", "V", "T", "2/8", "4/12", "2,3", "T,T", "1,V"]
KINDS = sorted({kind.name for kind in order.ATTACKS})
MOST_MOVES = LAST_ROUND * 20


class Step(NamedTuple):
    before: Position | None  # None for the start of the game, which has no seat or action either
    seat: int | None
    action: Action | None
    draws: tuple[Draw, ...]
    after: Position
    events: tuple[Event, ...]


def random_recipe(rng):
    return " ".join(
        f"{''.join(code for code in order.SKILLS if rng.random() < 0.25)}({rng.choice(FORMS)})"
        for _ in range(rng.randint(1, 4))
    )


def random_move(rng, position, seat):
    if position.phase is Phase.ATTACK and rng.random() < 0.02:
        return Surrender()
    return rng.choice(list(legal_actions(position, seat)))


@cache
def played(seed):
    rng = random.Random(seed)
    buttons = [Button(name, random_recipe(rng)) for name in NAMES]
    chance = SealedChance(str(seed), 0)
    outcome = start(buttons, chance, Rules(wins_needed=(rng.randint(1, 3), rng.randint(1, 3))))
    steps = [Step(None, None, None, tuple(chance.draws), *outcome)]
    while (position := steps[-1].after).to_act and len(steps) < MOST_MOVES:
        seat = rng.choice(position.to_act)
        action = random_move(rng, position, seat)
        chance = SealedChance(str(seed), len(steps))
        outcome = apply(position, seat, action, chance)
        steps.append(Step(position, seat, action, tuple(chance.draws), *outcome))
    return steps


@pytest.fixture(params=SEEDS)
def steps(request):
    return played(request.param)


def turns(steps):
    return [(step.before, step.seat) for step in steps[1:] if step.before.phase is Phase.ATTACK]


def groups_of(dice, most):
    return [group for size in range(most) for group in combinations(range(len(dice)), size + 1)]


def accepted(position, seat, actions):
    chance = RandomChance(0)
    for action in actions:
        with suppress(IllegalMove):
            apply(position, seat, action, chance)
            yield action


def through_json(value, load):
    return load(json.loads(json.dumps(storage.dump(value))))


def test_these_games_meet_every_kind_of_action_attack_and_event():
    steps = [step for seed in SEEDS for step in played(seed)]
    actions = [step.action for step in steps if step.action]
    assert set(map(type, actions)) == set(get_args(Action))
    assert {action.kind for action in actions if isinstance(action, Attack)} == set(KINDS)
    assert {type(event) for step in steps for event in step.events} == set(get_args(Event))


def test_every_game_ends(steps):
    end = steps[-1].after
    assert end.phase is Phase.OVER
    assert sum(end.wins) + end.draws == end.round <= LAST_ROUND


def test_until_the_end_somebody_is_awaited_and_whoever_is_has_a_move(steps):
    for step in steps:
        able = tuple(seat for seat in (0, 1) if any(legal_actions(step.after, seat)))
        assert able == step.after.to_act
        assert bool(able) == (step.after.phase is not Phase.OVER)


def test_every_listed_move_applies(steps):
    for step in steps[1:]:
        listed = list(legal_actions(step.before, step.seat))
        assert list(accepted(step.before, step.seat, listed)) == listed


def test_of_all_conceivable_turns_exactly_those_listed_are_accepted(steps):
    for position, seat in turns(steps):
        own, foe = position.seats[seat].dice, position.seats[1 - seat].dice
        attacks = [Attack(*each) for each in product(groups_of(own, 4), groups_of(foe, 2), KINDS)]
        found = accepted(position, seat, [*attacks, Pass()])
        assert Counter(found) == Counter(legal_actions(position, seat))


def test_an_attack_with_no_kind_is_accepted_exactly_when_some_kind_is_listed(steps):
    for position, seat in turns(steps):
        own, foe = position.seats[seat].dice, position.seats[1 - seat].dice
        attacks = [Attack(*each) for each in product(groups_of(own, 4), groups_of(foe, 2))]
        listed = (move for move in legal_actions(position, seat) if isinstance(move, Attack))
        expected = {Attack(move.attackers, move.targets) for move in listed}
        assert set(accepted(position, seat, attacks)) == expected


def test_each_die_is_in_its_owners_row_or_the_opponents_pile_and_shows_a_face_it_has(steps):
    def shapes(dice):
        return Counter((die.skills, die.form) for die in dice)

    for position in (step.after for step in steps if step.after.phase is not Phase.CHOOSE):
        for own, foe in (position.seats, position.seats[::-1]):
            assert shapes(own.dice + foe.captured) == shapes(own.lineup)
            assert all(die.minimum <= die.value <= die.size for die in own.dice + foe.captured)


def test_every_event_is_told_as_a_sentence(steps):
    for sentence in (narrate(event, NAMES) for step in steps for event in step.events):
        assert sentence[0].isupper()
        assert sentence.endswith(".")


def test_everything_survives_storage_as_json_text(steps):
    for step in steps:
        assert through_json(step.after, storage.load_position) == step.after
        assert through_json(step.events, storage.load_events) == step.events
        assert through_json(step.draws, storage.load_draws) == step.draws
    for step in steps[1:]:
        assert through_json(step.action, storage.load_action) == step.action


def test_stored_actions_and_draws_reproduce_the_game(steps):
    tape = Tape(
        draw.result for step in steps for draw in through_json(step.draws, storage.load_draws)
    )
    first = steps[0].after
    outcome = start([seat.button for seat in first.seats], tape, first.rules)
    assert outcome == (first, steps[0].events)
    for step in steps[1:]:
        action = through_json(step.action, storage.load_action)
        outcome = apply(outcome.position, step.seat, action, tape)
        assert outcome == (step.after, step.events)
    assert tape.unused == []
