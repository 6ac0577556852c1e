"""Every choice that a skill brings, made through the table's form."""

import random

import pytest

from buttonmen import Attack, Auxiliary, Choose, Reserve, Surrender, order
from buttonmen.narration.dice import describe_die
from games.models import Button
from tests.support.games import duel, form, lay_out, move, next_move, position, text
from tests.support.notation import row, show


@pytest.fixture
def send(ann, signed_in):
    """Sends an attack for Ann. Gives the questions that came back, or None if it was played."""
    client = signed_in(ann)

    def send(game, attackers, targets, **answers):
        fields = form(game, 0, Surrender()) | {"move": "attack"}
        fields |= {"attackers": attackers, "targets": targets}
        fields |= {name.replace("_", "-"): value for name, value in answers.items()}
        reply = client.post(game.get_absolute_url(), fields)
        if reply.status_code == 302:
            return None
        send.said = reply.context["refusal"]
        return {row.name: row.chosen for row in reply.context["table"].decision.questions}

    return send


def test_the_kind_is_asked_only_when_it_matters(ann, bob, send):
    assert send(lay_out(ann, bob, "z(8):4 (6):1", "(6):4 (6):6"), [0], [0]) is None
    game = lay_out(ann, bob, "B(8):4 (6):1", "(6):4 (6):6")
    assert send(game, [0], [0]) == {"kind": None}
    assert send(game, [0], [0], kind="Berserk") is None
    assert position(game).seats[0].dice[0].size == 4


def test_a_question_about_a_wildcard_names_its_card():
    [queen] = row("f(C):12")
    assert describe_die(queen) == "Focus Wildcard showing a Queen (12)"


def test_an_answer_is_kept_while_the_next_question_is_asked(ann, bob, send):
    game = lay_out(ann, bob, "t(X=9)!:5", "(6):4 (6):6")
    assert send(game, [0], [0]) == {"kind": None}
    assert send(game, [0], [0], kind="Power") == {"kind": "Power", "turbo-0": "9"}
    assert send(game, [0], [0], kind="Power", turbo_0=17) is None
    assert position(game).seats[0].dice[0].size == 17


def test_an_attack_that_needs_fire_says_how_much(ann, bob, send):
    game = lay_out(ann, bob, "(8):3 F(6):5", "(6):6 (20):20")
    send(game, [0], [0], fire_1=5)
    assert send.said == "That needs 3 of help from your Fire dice."
    assert send(game, [0], [0], fire_1=2) is None
    assert position(game).seats[0].dice[1].value == 2


def test_evil_dice_are_paired_by_their_player(ann, bob, send):
    game = lay_out(ann, bob, "nE(6):6 E(6):5", "(4):2 (8):4 (20):20")
    assert send(game, [0, 1], [0, 1]) == {"pair-0": "1", "pair-1": "0"}
    send(game, [0, 1], [0, 1], pair_0=0, pair_1=0)
    assert send.said == "Say which die takes which. Each needs a target of its own."
    assert send(game, [0, 1], [0, 1], pair_0=0, pair_1=1) is None
    assert show(position(game).seats[0].captured) == "n(4):2 (8):4"


def test_last_rounds_choices_are_offered_again_around_a_die_from_reserve(ann, bob, signed_in):
    game = duel(ann, bob, ("(0) r(2/3) (6/12) {s,p}(X)", "(20,20)"))
    for action in (Choose({"X": 7}, (12,), ("p",)), Surrender(), Reserve(1)):
        move(game, 0, action)
    rows = signed_in(ann).get(game.get_absolute_url()).context["table"].decision.rows
    chosen = {row.name: row.chosen for row in rows}
    assert chosen == {"swing-X": "7", "option-1": None, "option-2": "12", "plasma-3": "p"}


def test_accepting_an_auxiliary_die_does_not_show(ann, bob, client):
    game = move(duel(ann, bob, ("(4) +(6)", "(8)")), 0, Auxiliary(accept=True))
    page = text(client.get(game.get_absolute_url()))
    assert "Waiting for Bob and Ann" in page
    assert "Nothing has happened yet." in page


def test_under_casual_play_old_sizes_do_not_pass_for_a_secret_choice(ann, bob, signed_in):
    game = duel(ann, bob, ("(0) (X)", "(20,20) (X)"), casual=True)
    move(game, 1, Choose({"X": 4}))
    for action in (Choose({"X": 17}), Surrender(), Choose({"X": 19})):
        move(game, 0, action)
    far, _ = signed_in(bob).get(game.get_absolute_url()).context["table"].seat_panels
    assert show(far.dice) == "(0) (X)"


@pytest.mark.parametrize("seed", range(6))
def test_games_between_unusual_buttons_are_played_out_through_the_form(ann, bob, signed_in, seed):
    luck = random.Random(seed)
    guardians = Button.objects.playable().filter(set__name="Gaming Guardians")
    others = ["Random Pentaskill", "Echo", "t(X)! F(6) c(C) `(4) rB(8) +%(6)"]
    names = (luck.choice([each.name for each in guardians]), others[seed % 3])
    game, clients = duel(ann, bob, names, wins=2, seed=str(seed)), [signed_in(ann), signed_in(bob)]
    while position(game).to_act:
        seat, action = next_move(game, luck)
        fields = form(game, seat, action)
        reply = clients[seat].post(game.get_absolute_url(), fields, headers={"HX-Request": "true"})
        assert reply.status_code == 200, (action, reply.context["refusal"])
    assert "won the game" in text(clients[0].get(game.get_absolute_url()))


def test_a_table_with_millions_of_attacks_is_drawn_and_played(ann, bob, signed_in):
    game = lay_out(ann, bob, "z(18):11 " * 11, "(1):1 " * 22)
    client = signed_in(ann)
    assert "You have a Power or Speed attack" in text(client.get(game.get_absolute_url()))
    client.post(game.get_absolute_url(), form(game, 0, Attack((0,), tuple(range(11)))))
    assert len(position(game).seats[0].captured) == 11


def test_a_long_run_of_values_is_typed(ann, bob, signed_in):
    game = lay_out(ann, bob, "(8):3 F(99):80", "(6):6")
    page = text(signed_in(ann).get(game.get_absolute_url()))
    assert 'type="number" name="fire-1" value="80" min="1" max="80"' in page


def test_every_move_that_a_skill_brings_has_a_control():
    """A new one needs a button at the table, a case in `forms.py`, and a test above."""
    brought = {each.action.__name__ for each in (*order.REACTIONS, *order.MANOEUVRES)}
    assert brought == {"Focus", "TakeChance", "Teleport"}


def test_the_table_says_when_a_special_is_not_applied(ann, bob, client):
    game = duel(ann, bob, ("Sailor Moon", "Avis"))
    assert text(client.get(game.get_absolute_url())).count("special not applied") == 1
