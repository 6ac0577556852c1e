"""Making moves through the table's form."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import buttonmen
from buttonmen import Attack, Choose, Pass, Surrender, Tape, storage
from buttonmen.randomness import SealedChance
from games.models import Button
from tests.support.games import (
    at_attack,
    challenge,
    duel,
    form,
    fresh,
    lay_out,
    move,
    next_move,
    play,
    position,
    snapshot_games,
    text,
)


@pytest.fixture
def game(ann, bob):
    return play(duel(ann, bob), until=at_attack)


@pytest.fixture
def mover(game):
    return game.all_seats[position(game).to_act[0]]


@pytest.fixture
def refused(game):
    """Sends a form that must change nothing, and gives the message that came back."""

    def send(client, fields, status=409):
        before = snapshot_games()
        reply = client.post(game.get_absolute_url(), fields)
        assert reply.status_code == status
        assert snapshot_games() == before
        assert reply.context["refusal"] in text(reply)
        return reply.context["refusal"]

    return send


def test_a_move_is_played_and_told_in_the_log(game, mover, signed_in):
    seat, action = next_move(game)
    reply = signed_in(mover.player).post(
        game.get_absolute_url(), form(game, seat, action), follow=True
    )
    assert len(position(game).seats[seat].captured) == 1
    assert f"{mover.name} took a d" in text(reply)


def test_a_move_out_of_turn_is_refused(game, mover, signed_in, refused):
    other = game.all_seats[1 - mover.number]
    fields = form(game, other.number, Surrender())
    assert refused(signed_in(other.player), fields) == "It is not your turn."


def test_a_player_cannot_move_for_the_other_seat(game, mover, signed_in, refused):
    other = game.all_seats[1 - mover.number]
    fields = form(game, mover.number, Surrender())
    assert refused(signed_in(other.player), fields, 403) == "That is not your seat."


def test_a_stranger_or_a_visitor_cannot_move(game, mover, cy, signed_in, client, refused):
    fields = form(game, mover.number, Surrender())
    assert refused(signed_in(cy), fields, 403) == "You are not playing in this game."
    assert refused(client, fields, 403) == "You are not signed in, so nothing was played."


def test_a_tab_left_open_since_an_earlier_turn_plays_nothing(game, mover, signed_in, refused):
    stale = form(game, mover.number, Surrender())
    for _ in range(2):
        move(game, *next_move(game))
    assert position(game).to_act == (mover.number,)
    assert "moved on" in refused(signed_in(mover.player), stale)


def test_a_second_surrender_does_not_give_up_the_next_round(ann, bob, signed_in):
    game = duel(ann, bob, ("(1)", "(20,20)"))  # the (1) moves first in every round
    fields, client = form(game, 0, Surrender()), signed_in(ann)
    replies = [client.post(game.get_absolute_url(), fields).status_code for _ in range(2)]
    assert replies == [302, 409]
    assert position(game).wins == (0, 1)


@pytest.mark.parametrize(
    ("junk", "cause"),
    [
        ({"move": "cheat"}, "That is not a move"),
        ({"move": ""}, "That is not a move"),
        ({"version": "soon"}, "the version of the game must be a whole number"),
        ({"version": "999999"}, "moved on"),
        ({"version": "9" * 5000}, "must be a whole number"),
        ({"seat": "-1"}, "the seat must be a whole number"),
        ({"attackers": ["\N{SUPERSCRIPT TWO}"]}, "a die must be a whole number"),
        ({"attackers": ["0\0"]}, "a die must be a whole number"),
        ({"attackers": ["77"]}, "not on the table"),
        ({"attackers": ["0", "0"]}, "only be picked once"),
        ({"attackers": []}, "Pick one or more of your dice"),
        ({"targets": []}, "one of your opponent's dice"),
        ({"targets": ["0", "1"]}, "cannot attack 2 dice at once"),
        ({"kind": "<b>Nuclear</b>"}, "no such kind of attack"),
        ({"fire-0": "0"}, "Only a Fire die"),
        ({"fire-77": "1"}, "not on the table"),
        ({"turbo-x": "1"}, "must be a whole number"),
        ({"pair-0": "x"}, "must be a whole number"),
        ({"move": "teleport"}, "Only a Teleport die"),
        ({"move": "teleport", "targets": []}, "Pick one die to swap it for."),
        ({"move": "chance-"}, "must be a whole number"),
        ({"move": "auxiliary-maybe"}, "That is not a move"),
        ({"move": "reserve"}, "Pick the Reserve die"),
        ({"move": "pass"}, "You have an attack, so you cannot pass."),
        ({"move": "choose", "swing-X": "1e3"}, "must be a whole number"),
        ({"move": "choose", "swing-X": "8"}, "The round has begun"),
        ({"move": "focus", "focus-x": "1"}, "must be a whole number"),
    ],
)
def test_junk_fields_get_a_message(game, mover, signed_in, refused, junk, cause):
    fields = form(game, mover.number, Attack((0,), (0,))) | junk
    assert cause in refused(signed_in(mover.player), fields)


def test_a_refused_attack_keeps_its_dice_picked(game, mover, signed_in):
    fields = form(game, mover.number, Attack((0, 1, 2, 3, 4), (0,)))
    reply = signed_in(mover.player).post(game.get_absolute_url(), fields)
    values = [die.value for die in position(game).seats[mover.number].dice]
    assert f"{' + '.join(map(str, values))} is {sum(values)}, but that die shows" in text(reply)
    assert text(reply).count(" checked") == 6


def test_no_move_is_taken_before_the_start_or_after_the_end(ann, bob, signed_in):
    for game, cause in [(challenge(ann, bob), "not started"), (play(duel(ann, bob)), "is over")]:
        reply = signed_in(ann).post(game.get_absolute_url(), form(game, 0, Pass()))
        assert cause in reply.context["refusal"]


@pytest.mark.parametrize("number", ["404", "9" * 30])
def test_a_game_that_does_not_exist_is_not_found(ann, signed_in, number):
    client, url = signed_in(ann), f"/games/{number}/"
    assert client.get(url).status_code == 404
    assert client.post(url, {"seat": 0, "version": 0, "move": "pass"}).status_code == 404
    assert client.post(url + "join/").status_code == 404


def test_the_log_holds_all_it_takes_to_check_a_game(ann, bob):
    game = play(duel(ann, bob))
    first, *rest = game.moves.order_by("version")
    now = storage.load_position(first.stored_position)
    for row in rest:
        action, draws = storage.load_action(row.stored_action), storage.load_draws(row.stored_draws)
        from_seed = buttonmen.apply(now, row.seat, action, SealedChance(game.seed, row.version))
        from_draws = buttonmen.apply(now, row.seat, action, Tape(draw.result for draw in draws))
        now = storage.load_position(row.stored_position)
        assert from_seed == from_draws == (now, row.events)
    assert now == position(game)
    assert sorted(seat.result for seat in game.all_seats) == ["lost", "won"]


def test_editing_a_button_changes_no_game(ann, bob, client):
    game = duel(ann, bob)
    Button.objects.filter(name="Avis").update(name="Renamed", recipe="(99)")
    move(game, 0, Choose({"X": 4}))
    assert [die.size for die in position(game).seats[0].secret] == [4, 4, 10, 12, 4]
    assert "Renamed" not in text(client.get(game.get_absolute_url()))


def test_moving_and_looking_take_as_many_statements_at_move_200_as_at_move_2(ann, bob, signed_in):
    # Dice with no sides score nothing, so every round is drawn and the game runs long.
    game = duel(ann, bob, ("(0) " * 11, "(0) " * 10))
    clients = [signed_in(ann), signed_in(bob)]

    def statements():
        seat, action = next_move(game)
        fields = form(game, seat, action)
        with CaptureQueriesContext(connection) as moving:
            assert clients[seat].post(game.get_absolute_url(), fields).status_code == 302
        to_move = len(moving)
        with CaptureQueriesContext(connection) as looking:
            assert clients[seat].get(game.get_absolute_url()).status_code == 200
        return to_move, len(looking)

    early = statements()
    while fresh(game).version < 200:
        move(game, *next_move(game))
    assert statements() == early


def test_a_player_who_comes_back_is_told_how_the_round_ended(ann, bob, signed_in):
    game = duel(ann, bob, ("(0) (X)", "(20,20)"))
    for action in (Choose({"X": 4}), Surrender(), Choose({"X": 5})):
        move(game, 0, action)
    latest = signed_in(bob).get(game.get_absolute_url()).context["table"].latest
    assert "Bob won round 1." in [sentence.text for sentence in latest]


def test_a_link_selects_an_attack_and_makes_no_move(game, mover, signed_in):
    client, url = signed_in(mover.player), game.get_absolute_url()
    client.get(url)
    before, link = snapshot_games(), {"version": game.version, "attackers": [0, 2], "targets": 1}
    assert text(client.get(url, link | {"move": "attack"})).count(" checked") == 3
    assert snapshot_games() == before
    stale = text(client.get(url, link | {"version": game.version - 1}))
    assert " checked" not in stale
    assert "The game has moved on since that link was made." in stale


def test_a_link_keeps_its_attack_through_signing_in(game, client):
    page = text(client.get(f"/games/{game.pk}/?version=3&attackers=1"))
    assert page.count(f"?next=/games/{game.pk}/%3Fversion%3D3%26attackers%3D1") == 2


def test_a_link_that_names_the_kind_leaves_nothing_to_ask(ann, bob, signed_in):
    game = lay_out(ann, bob, "t(8):5", "(6):4")
    link = {"version": game.version, "attackers": 0, "targets": 0, "kind": "Trip"}
    page = text(signed_in(ann).get(game.get_absolute_url(), link))
    assert 'name="kind" value="Trip" required checked' in page
