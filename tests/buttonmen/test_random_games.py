"""What must hold at every move of seeded games between random recipes."""

import json
import random
from collections import Counter
from typing import get_args

import pytest

from buttonmen import (
    Action,
    Attack,
    Phase,
    RandomChance,
    Tape,
    apply,
    events,
    legal_actions,
    narrate,
    order,
    start,
    storage,
    wildcard,
)
from buttonmen.formats.duel import LAST_ROUND
from tests.support.notation import NAMES
from tests.support.random_games import random_game, some_moves

SEEDS = range(120)


@pytest.fixture(params=SEEDS)
def steps(request):
    return random_game(request.param)


def through_json(value, load):
    return load(json.loads(json.dumps(storage.dump(value))))


def shapes(*dice):
    return Counter((die.skills, die.form) for die in dice)


class Ledger:
    """Where the dice must be, going by the events alone."""

    def __init__(self, rows):
        self.owned = [shapes(*dice) for dice in rows]  # held, spent, or in the opponent's pile
        self.captured, self.spent = [0, 0], [0, 0]

    def enter(self, event):
        match event:
            case events.Attacked(seat, targets=targets, sure=True):
                self.captured[seat] += len(targets)
            case events.Tripped(seat, captured=True):
                self.captured[seat] += 1
            case events.Changed(seat, after=()):
                self.spent[seat] += 1
            case events.Changed(seat, before, after):
                self.exchange(seat, before, *after)
            case events.Rerolled(seat, die, skill="Rage"):
                self.owned[seat] += shapes(die)
            case events.Teleported(seat, defender, given, taken):
                self.exchange(seat, given, taken.gaining("T"))
                self.exchange(defender, taken, given.losing("T"))

    def exchange(self, seat, old, *new):
        assert shapes(old) <= self.owned[seat]
        self.owned[seat] = self.owned[seat] - shapes(old) + shapes(*new)

    def check(self, seats):
        for number, own in enumerate(seats):
            assert shapes(*own.dice, *own.spent, *seats[1 - number].captured) == self.owned[number]
        assert [len(seat.captured) for seat in seats] == self.captured
        assert [len(seat.spent) for seat in seats] == self.spent


def test_these_games_meet_every_skill_and_every_kind_of_action_attack_and_event():
    steps = [step for seed in SEEDS for step in random_game(seed)]
    actions = [step.action for step in steps if step.action]
    recipes = (seat.recipe for step in steps for seat in step.after.seats)
    assert {code for dice in recipes for die in dice for code in die.skills} == set(order.SKILLS)
    assert set(map(type, actions)) == set(get_args(Action))
    made = {action.kind for action in actions if isinstance(action, Attack)}
    assert made == {kind.name for kind in order.ATTACKS}
    assert {type(event) for step in steps for event in step.events} == set(get_args(events.Event))


def test_every_game_ends(steps):
    end = steps[-1].after
    assert end.phase is Phase.OVER
    assert sum(end.wins) + end.draws == end.round <= LAST_ROUND


def test_until_the_end_somebody_is_awaited_and_whoever_is_has_a_move(steps):
    for step in steps:
        able = tuple(seat for seat in (0, 1) if any(legal_actions(step.after, seat)))
        assert able == step.after.to_act
        assert bool(able) == (step.after.phase is not Phase.OVER)


def test_listed_moves_apply(steps):
    rng, chance = random.Random(0), RandomChance(0)
    for step in steps[1:]:
        moves = some_moves(step.before, step.seat)
        for move in rng.sample(moves, min(len(moves), 4)):
            outcome = apply(step.before, step.seat, move, chance)
            assert outcome.events or outcome.position.phase is Phase.AUXILIARY  # a secret yes


def test_each_die_is_in_exactly_one_place_and_the_events_account_for_every_change(steps):
    ledger = None
    for step in steps:
        for event in step.events:
            if isinstance(event, events.RoundBegan):
                ledger = Ledger(event.rows)
            elif ledger:
                ledger.enter(event)
        if step.after.phase in (Phase.INITIATIVE, Phase.ATTACK, Phase.OVER):
            ledger.check(step.after.seats)


def test_every_die_shows_a_face_that_it_has(steps):
    for seat in (seat for step in steps for seat in step.after.seats):
        for die in seat.dice + seat.captured:
            assert die.value in (wildcard.FACES if die.wild else range(die.minimum, die.size + 1))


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
