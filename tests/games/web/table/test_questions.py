"""A skill's or special's question, at the table, in mail, and through both APIs."""

import pytest

from buttonmen import Answer, Choose, Resign, Surrender
from games.models import Button
from tests.api.responder.client import Caller
from tests.support.api_client import ApiClient
from tests.support.games import duel, form, move, position, text
from tests.support.games_by_format import seated
from tests.support.mail_fixtures import part

FIVE = Answer("Fightball", (0, 2, 3, 5, 6))


def after_a_loss(ann, bob):
    """Return a game in which Ann is asked about her Sideboard die. Her (1) always moves first."""
    game = move(duel(ann, bob, ("(1) (8) (X) S(12)", "(20,20)")), 0, Choose({"X": 9}))
    return move(game, 0, Surrender())


def test_the_table_asks_and_takes_the_answer(ann, bob, signed_in):
    game, browser = after_a_loss(ann, bob), signed_in(ann)
    url = game.get_absolute_url()
    assert "You may swap one of these dice for your Sideboard (12)." in text(browser.get(url))
    watching = text(signed_in(bob).get(url))
    assert ("In sideboard" in watching, "You may swap one" in watching) == (True, False)

    page = text(browser.post(url, form(game, 0, Answer("Sideboard", (1,))), follow=True))
    assert "You swapped out (8) for (12)" in page
    assert "Sides for X (was 9)" in page


def test_a_refused_answer_keeps_its_picks(ann, bob, signed_in):
    game = duel(ann, bob, ("Brie", "Avis"))
    fields = form(game, 0, Answer("Fightball", (1, 4)))
    page = text(signed_in(ann).post(game.get_absolute_url(), fields))
    assert "Pick 5, not 2." in page
    assert [n for n in range(7) if f'name="picks-Fightball" value="{n}" checked' in page] == [1, 4]


def test_dice_that_are_all_options_are_not_drawn_in_their_row_too(ann, bob, signed_in):
    url = duel(ann, bob, ("Brie", "Avis")).get_absolute_url()
    page = text(signed_in(ann).get(url))
    assert ('aria-label="Your dice"' in page, "Bob\u2019s dice" in page) == (False, True)
    assert "Ann\u2019s dice" in text(signed_in(bob).get(url))


def test_the_main_button_never_declines(ann, bob, signed_in):
    game = after_a_loss(ann, bob)
    fields = form(game, 0, Answer("Sideboard")) | {"move": "answer-Sideboard"}
    assert "Nothing was picked" in text(signed_in(ann).post(game.get_absolute_url(), fields))


def test_mail_gives_the_question_and_its_options(ann, bob, post):
    duel(ann, bob, ("Brie", "Avis"))
    (mail,) = (each for each in post.after(minutes=30) if ann.email in each["To"])
    assert "in secret. The options are (4), (6), (8), (10), (12), (12) and (20)." in part(mail)


def test_our_api_describes_the_question_and_takes_the_answer(ann, bob):
    game, client = duel(ann, bob, ("Brie", "Avis")), ApiClient(ann)
    (question,) = client.get(f"/games/{game.pk}")["questions"]
    assert (question["asker"], question["options"][6], question["most"]) == ("Fightball", "(20)", 5)
    assert ApiClient(bob).get(f"/games/{game.pk}")["questions"] == []

    action = {"type": "Answer", "asker": "Fightball", "picks": list(FIVE.picks)}
    body = {"version": game.version, "seat": 0, "action": action}
    client.post(f"/games/{game.pk}/moves", body, status=201)
    assert [die.size for die in position(game).seats[0].secret] == [4, 8, 10, 12, 20]


@pytest.mark.parametrize("name", ["Brie", "meathead", "Craps", "Crypto", "Space Kubla"])
def test_the_buttonweavers_protocol_leaves_out_buttons_that_ask(ann, bob, name):
    game, plain, caller = duel(ann, bob, (name, "Avis")), duel(ann, bob), Caller(ann.username)
    assert Button.objects.playable().filter(name=name).exists()
    assert name not in [each["buttonName"] for each in caller.ok("loadButtonData")]
    assert caller.ok("loadActiveGames")["gameIdArray"] == [plain.pk]
    assert "this protocol lacks" in caller.call("loadGameData", game=game.pk)["message"]


def test_the_reference_marks_a_specials_rulings_as_ours(db, client):
    ruling = '<span class="ours">Our ruling</span> An Auxiliary die plays as well as the five.'
    assert ruling in text(client.get("/rules/"))


def test_an_answer_is_stale_if_a_resignation_has_changed_the_question(make_player, signed_in):
    Button.objects.filter(name="Tex").update(special="portia")
    players = [make_player(f"Player{n}") for n in range(3)]
    game = seated(players, "chaos", ["Tex", "(4) (6)", "(8) (10)"])
    fields = form(game, 0, Answer("Portia", (1,)))
    move(game, 1, Resign())
    page = text(signed_in(players[0]).post(game.get_absolute_url(), fields))
    assert "for this round. The opponent is Player2." in page
    (question,) = ApiClient(players[0]).get(f"/games/{game.pk}")["questions"]
    assert question["prompt"].endswith("The opponent is Player2.")
    assert position(game).seats[2].removed == ()
