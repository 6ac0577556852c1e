"""What each format's page shows is what that format's rules do."""

import pytest
from msgspec.structs import replace

from buttonmen import Attack, Button, Phase, Position, Rules
from buttonmen.actions import Regain, TagIn
from buttonmen.events import KnockedOut, Pinned, Punked, RefereeOut
from buttonmen.formats import FORMATS
from buttonmen.formats.fifth_wheel import REFEREE
from buttonmen.position import Seat
from games.web.rules import examples
from tests.support.notation import ANN, BOB, Game, die, power, show, table

SPARE = die("(4):1")


def seated(seating, to_act, **options):
    """The last round of a game in which everybody has one spare die."""
    teams = FORMATS[seating.format].teams(seating.seats)
    seats = tuple(Seat(Button("Any", "(4)"), team, dice=(SPARE,)) for team in teams)
    rules, wins = Rules(seating.format, rounds=1, **options), (0,) * len(set(teams) - {None})
    return Game(Position(rules, seats, Phase.ATTACK, wins, (to_act,), ring=seating.ring))


def staged(scene):
    game = seated(scene.seating, scene.seat)
    position = game.position.with_dice(scene.seat, scene.attackers)
    return Game(replace(position.with_dice(scene.other, (scene.target,)), initiative=0))


def move_of(scene):
    attackers = tuple(range(len(scene.attackers)))
    if scene.verb == "tags":
        return TagIn(attackers, 0, scene.other)
    return Attack(attackers, (0,), defender=scene.other)


def played(scene):
    return staged(scene).play(move_of(scene), rolls=[1] * len(scene.attackers))


def lose_all(game, seat, lost):
    emptied = replace(game.position.seats[seat], dice=(), lost=(lost,))
    game.position = game.position.with_seat(seat, emptied)
    return game


@pytest.mark.parametrize(("scene", "ring"), [(examples.TAG, (2, 1)), (examples.CHAOS_TAG, (6, 3))])
def test_a_tag_changes_places_and_takes_no_die(scene, ring):
    position = played(scene).position
    assert position.ring == ring
    assert position.seats[scene.other].dice == (scene.target,)


@pytest.mark.parametrize("scene", [examples.PUNK, examples.REFEREE_PUNKS])
def test_a_punk_takes_the_die(scene):
    game = played(scene)
    assert Punked(scene.seat, scene.other) in game.events
    assert game.position.seats[scene.other].lost == (scene.target,)


@pytest.mark.parametrize(
    ("seating", "seat"), [(examples.FOUR, 2), (examples.FIVE, REFEREE), (examples.EIGHT, 1)]
)
def test_a_lost_die_comes_back_rolled(seating, seat):
    game = lose_all(seated(seating, seat, regain=True), seat, replace(examples.REGAINED, value=1))
    game.play(Regain(0), rolls=[examples.REGAINED.value])
    assert game.position.seats[seat].dice == (examples.REGAINED,)


def test_the_pin_wins_the_round():
    game = played(examples.PIN)
    assert Pinned(examples.PIN.other) in game.events
    assert game.position.wins == (1, 0)


def test_the_referee_is_knocked_out():
    assert RefereeOut(REFEREE) in played(examples.REFEREE_FALLS).events


def test_the_attack_from_outside_is_legal_only_while_the_referee_is_out():
    scene = examples.FREE_FOR_ALL
    game = staged(scene)
    assert "You are outside the ring" in game.refusal(move_of(scene))
    lose_all(game, REFEREE, SPARE).play(move_of(scene), rolls=[1])
    assert game.position.seats[scene.other].lost == (scene.target,)


def test_whoever_tagged_in_wins_the_chaos():
    assert played(examples.CHAOS_TAG).position.ring == examples.CHAOS_WIN.seating.ring
    assert played(examples.CHAOS_WIN).position.winner == examples.CHAOS_TAG.seat


def test_after_the_knockout_the_newcomer_moves_first():
    knockout, (yours, theirs) = examples.KNOCKOUT, examples.NEWCOMER
    game = table(show([yours[0], *knockout.attackers]), show([knockout.target]))
    bench = (Button("Next", " ".join(f"({each.size})" for each in theirs)),)
    position = game.position.with_seat(BOB, replace(game.position.seats[BOB], bench=bench))
    game.position = replace(position, rules=Rules("royale"))

    game.play(power(1, on=0), rolls=[yours[1].value, *(each.value for each in theirs)])

    assert KnockedOut(BOB, "Bob") in game.events
    assert game.rows == (show(yours), show(theirs))
    assert game.position.seats[ANN].dice[0].value == 1  # as the text has it
    assert game.waiting == (Phase.ATTACK, BOB)
