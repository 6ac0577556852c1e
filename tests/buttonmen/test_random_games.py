"""What must hold at every move of seeded games between random recipes, in every format."""

import json
import random
from collections import Counter
from functools import cache
from typing import get_args

import pytest

from buttonmen import (
    Action,
    Answer,
    Attack,
    Phase,
    RandomChance,
    Regain,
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
from buttonmen.formats import FORMATS, format_of
from buttonmen.formats.duel import MAX_DUEL_ROUNDS
from tests.support.notation import PLAYERS
from tests.support.random_games import ICON_SEEDS, random_game, some_moves

HOW_MANY = {"duel": 120, "tag-team": 12, "fifth-wheel": 12, "royale": 12, "chaos": 30}
GAMES = [(seed, form) for form in FORMATS for seed in range(HOW_MANY[form])]
GAMES += [(seed, form) for form in FORMATS for seed in ICON_SEEDS[: 9 if form == "duel" else 3]]
SPARE_GAMES = 6  # picked for whatever the games above happen to miss
SPARE_SEEDS = [seed for n in range(300) for seed in (1000 + n, ICON_SEEDS[-1 - n])]

EVERYTHING = {
    *(("skill", code) for code in order.SKILLS),
    *(("asker", name) for name in order.ASKERS),
    *(("attack", kind.name) for kind in order.ATTACKS),
    *get_args(Action),
    *get_args(events.Event),
} - {events.OutOfRounds}


def met_in(game):
    """Return the part of `EVERYTHING` that happens in a game."""
    met = set()
    for step in random_game(*game):
        recipes = (seat.recipe for seat in step.after.seats)
        met |= {("skill", code) for dice in recipes for die in dice for code in die.skills}
        met |= {type(step.action), *map(type, step.events)}
        if isinstance(step.action, Answer):
            met.add(("asker", step.action.asker))
        elif isinstance(step.action, Attack):
            met.add(("attack", step.action.kind))
    return met & EVERYTHING


@cache
def spare_games():
    """Return games that meet what `GAMES` miss, since any new skill changes every seed's game."""
    missing, found = EVERYTHING.difference(*map(met_in, GAMES)), []
    later = ((seed, form) for seed in SPARE_SEEDS for form in FORMATS)
    for game in later:
        if not missing or missing & met_in(game):
            missing -= met_in(game)
            found.append(game)
        if len(found) == SPARE_GAMES:
            break
    return found


@pytest.fixture(
    params=[*GAMES, *((number, "spare") for number in range(SPARE_GAMES))],
    ids=lambda game: f"{game[1]}-{game[0]}",
)
def steps(request):
    number, form = request.param
    return random_game(*(spare_games()[number] if form == "spare" else request.param))


def through_json(value, load):
    return load(json.loads(json.dumps(storage.dump(value))))


def shapes(*dice):
    """Count the dice, without the skills that they have only until their next roll."""
    return Counter((die.losing(die.drawn_skill).skills, die.form) for die in dice)


class Ledger:
    """Where the dice must be, going by the events alone."""

    def __init__(self, position):
        self.format, seats = position.rules.format, len(position.seats)
        self.owned = [Counter() for _ in range(seats)]  # wherever they now lie
        self.hit, self.spent = [0] * seats, [0] * seats
        self.defender = None

    def enter(self, event):
        match event:
            case events.RoundBegan(rows=rows):
                for seat, dice in enumerate(rows):
                    if dice or self.format != "royale":
                        self.deal(seat, dice)
            case events.BroughtIn(seat):
                self.deal(seat, ())
            case events.Attacked(defender=defender, targets=targets, sure=sure):
                self.defender = defender
                self.hit[defender] += len(targets) * sure
            case events.Tripped(captured=True, sure=True):
                self.hit[self.defender] += 1
            case events.Dodged(seat, targets, escaped):
                self.hit[seat] += len(targets) - len(escaped)
            case events.AttackerCaptured(owner=owner):
                self.hit[owner] += 1
            case events.Stolen(seat, defender, die, thief):
                # The Thief lies where a die captured from the defender would.
                self.exchange(seat, thief, die)
                self.exchange(defender, die, thief)
                self.hit[defender] += 1
            case events.Regained(seat, die):
                self.hit[seat] -= 1
            case events.Changed(skill="Chaotic"):
                pass
            case events.Changed(seat, after=()):
                self.spent[seat] += 1
            case events.Changed(seat, before, after):
                self.exchange(seat, before, *after)
            case events.Rerolled(seat, die, skill="Rage"):
                self.owned[seat] += shapes(die)
            case events.Teleported(seat, defender, given, taken):
                self.exchange(seat, given, taken.gaining("T"))
                self.exchange(defender, taken, given.losing("T"))

    def deal(self, seat, dice):
        self.owned[seat], self.hit[seat], self.spent[seat] = shapes(*dice), 0, 0

    def exchange(self, seat, old, *new):
        assert shapes(old) <= self.owned[seat]
        self.owned[seat] = self.owned[seat] - shapes(old) + shapes(*new)

    def regain(self, seat, lost):
        self.exchange(seat, lost, lost.losing("G%J"))

    def check(self, seats):
        for number, own in enumerate(seats):
            if self.format == "duel":
                gone = own.spent + seats[1 - number].captured
                assert (len(own.spent), own.lost) == (self.spent[number], ())
            else:
                gone = own.lost
                assert own.captured == own.spent == ()
            if not own.left:
                assert shapes(*own.dice, *gone) == self.owned[number]
                assert len(gone) == self.hit[number] + self.spent[number]


def test_these_games_meet_every_skill_and_every_kind_of_action_attack_and_event():
    assert EVERYTHING.difference(*map(met_in, GAMES + spare_games())) == set()


def test_every_game_ends(steps):
    end = steps[-1].after
    assert end.phase is Phase.OVER
    ended = [each for step in steps for each in step.events if isinstance(each, events.RoundEnded)]
    assert len(ended) == end.round - steps[-1].events[-1].forfeit <= MAX_DUEL_ROUNDS
    both_out = end.draws * (end.rules.format == "royale")  # it is a knockout for each
    assert sum(end.wins) + end.draws - 2 * both_out == len(ended)


def test_until_the_end_somebody_is_awaited_and_whoever_is_has_a_move(steps):
    for step in steps:
        seats = step.after.seats
        able = tuple(seat for seat in range(len(seats)) if any(legal_actions(step.after, seat)))
        assert able == step.after.to_act
        assert bool(able) == (step.after.phase is not Phase.OVER)
        assert not any(seats[seat].left for seat in able)


def test_in_a_round_two_rivals_hold_the_ring_and_somebody_is_always_next(steps):
    for position in (step.after for step in steps if step.after.phase is Phase.ATTACK):
        one, other = (position.seats[seat] for seat in position.ring)
        assert len({one.team, other.team} - {None}) == 2
        assert (one.left, other.left) == (False, False)
        following = format_of(position.rules).next_seat(position, *position.to_act)
        assert not position.seats[following].left


def test_listed_moves_apply(steps):
    rng, chance = random.Random(0), RandomChance(0)
    for step in steps[1:]:
        moves = some_moves(step.before, step.seat)
        for move in rng.sample(moves, min(len(moves), 4)):
            outcome = apply(step.before, step.seat, move, chance)
            assert outcome.events or outcome.position.phase is Phase.AUXILIARY  # a secret yes


def test_each_die_is_in_exactly_one_place_and_the_events_account_for_every_change(steps):
    ledger = Ledger(steps[0].after)
    for step in steps:
        if isinstance(step.action, Regain):
            ledger.regain(step.seat, step.before.seats[step.seat].lost[step.action.die])
        for event in step.events:
            ledger.enter(event)
        if step.after.initiative is not None:
            ledger.check(step.after.seats)


def test_every_die_shows_a_face_that_it_has(steps):
    turned = (each for step in steps for each in step.events if isinstance(each, events.Turned))
    raised = {each.value for each in turned if each.skill == "Giant Sized"}
    for seat in (seat for step in steps for seat in step.after.seats):
        for die in seat.dice + seat.captured + seat.lost:
            faces = wildcard.FACES if die.wild else range(die.minimum, die.size + 1)
            assert die.value in faces or die.size < die.value <= max(raised, default=0)


def test_an_icon_keeps_to_its_uses_and_guards_a_die_that_only_its_player_knows(steps):
    for position in (step.after for step in steps if step.after.rules.icons):
        assert all(seat.guarded is None for seat in position.view_for([]).seats)
        for seat in position.seats:
            assert 0 <= seat.icon_used <= 2
            assert seat.left or all(
                at < len(seat.dice or seat.to_roll) for at in seat.guarded or ()
            )


def test_every_event_is_told_as_a_sentence(steps):
    names = PLAYERS[: len(steps[0].after.seats)]
    for sentence in (narrate(event, names) for step in steps for event in step.events):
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
    outcome = start(steps[0].action, tape, first.rules)
    assert outcome == (first, steps[0].events)
    for step in steps[1:]:
        action = through_json(step.action, storage.load_action)
        outcome = apply(outcome.position, step.seat, action, tape)
        assert outcome == (step.after, step.events)
    assert tape.unused == []
