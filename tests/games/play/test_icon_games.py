"""A game with the house rule of icons, from the form to the table, the APIs and the record."""

import json

import pytest

from buttonmen import Answer, Pass, Phase, Resign, Surrender, storage
from buttonmen.records.verification import verify
from games.catalogue.sync_shipped import sync_catalogue
from games.models import Button, Delivery
from games.play.game_record import record_for
from games.setup.actions import take_seat
from games.setup.actions.rematches import rematch
from tests.api.responder.client import Caller as Responder
from tests.support.api_client import ApiClient, duel_with
from tests.support.games import button, challenge, duel, fresh, move, play, position, set_dice, text
from tests.support.mail_fixtures import part
from tests.support.notation import attack

RIVALS = ("Sasami", "Queen Beryl")


def page(client, thing):
    return " ".join(text(client.get(thing.get_absolute_url())).split())


def test_icons_are_off_unless_chosen(ann, bob, client):
    game = duel(ann, bob, RIVALS)
    assert (position(game).phase, game.is_rated) == (Phase.ATTACK, True)
    assert "this game is played without icons" in page(client, game)


def test_the_table_and_terms_show_the_icons_and_the_game_is_unrated(ann, bob, client):
    game = duel(ann, bob, RIVALS, icons=True)
    shown = page(client, game)
    assert all(each in shown for each in ["buttons' icons", "Jurai: 3 left", "CB: left off"])
    assert not game.is_rated
    assert "Jurai: no effect" in page(client, duel(ann, bob, ("Sasami", "Avis"), icons=True))


def test_the_icon_is_the_games_own_copy_and_not_read_off_the_name(ann, bob):
    Button.objects.filter(name="Sasami").update(name="Renamed")
    game = duel(ann, bob, ("Renamed", "Queen Beryl"), icons=True)
    Button.objects.update(icon="")
    assert position(game).seats[0].button.icon == fresh(game).all_seats[0].button.icon == "jurai"


def test_an_existing_site_gets_the_icons(db):
    before = {"icon": "", "icon_uses": None, "ignored_special": "The Jurai icon."}
    Button.objects.filter(name="Sasami").update(**before)
    delivery = Delivery.objects.get(key="button/Sasami")
    delivery.facts = {k: v for k, v in (delivery.facts | before).items() if "icon" not in k}
    delivery.save()
    sync_catalogue()
    sasami = button("Sasami")
    assert (sasami.icon, sasami.icon_uses, sasami.ignored_special) == ("jurai", 3, "")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Sasami", "Jurai icon, 3 uses a game."),
        ("Ryo-Ohki", "Morph icon."),
        ("Jedite", "We have not found its rule."),
        ("Wiseman", "We know only that it steals Reserve dice"),
        ("Shadow Warriors", "we have no record of one"),
    ],
)
def test_a_buttons_page_explains_its_icon(db, client, name, words):
    assert words in page(client, button(name))


def test_our_api_offers_it_and_the_protocol_leaves_it_out(ann, bob):
    hers = ApiClient(ann)
    made = hers.post("/games", duel_with("Bob", RIVALS, rules={"icons": True}), status=201)
    game = take_seat(made["id"], bob)
    sent = hers.get(f"/games/{game.pk}")
    assert sent["seats"][0]["buttons"][0]["icon_uses"] == 3
    assert (sent["rules"]["icons"], sent["questions"][0]["asker"]) == (True, "Jurai")
    assert Responder("Ann").ok("loadActiveGames")["gameIdArray"] == []
    assert Responder("Ann").call("loadGameData", game=game.pk)["status"] == "failed"


def test_a_challenge_by_mail_says_that_icons_are_played(ann, bob, post):
    challenge(ann, bob, RIVALS, icons=True)
    (mail,) = post.after(minutes=30)
    assert "Played with the buttons' icons." in part(mail)


def test_the_dice_that_dark_crystal_can_remove_are_drawn_as_the_opponents(ann, bob, signed_in):
    game = duel(ann, bob, ("Rubeus", "Queen Beryl"), icons=True)
    move(set_dice(game, ["(4):1", "(6):4"], 0, (0, 1)), 0, Surrender())
    assert 'coming in.</legend> <div class="dice far">' in page(signed_in(ann), game)


def test_a_guard_that_is_in_place_does_not_hold_up_an_automatic_pass(ann, bob):
    ann.passes_automatically = True
    ann.save()
    game = move(duel(ann, bob, RIVALS, icons=True), 0, Answer("Jurai", (0,)))
    game = set_dice(game, ["(4):1 (6):1", "(20):9 (12):9"], 1, (0, 1))
    assert position(game).seats[0].guarded == (0,)
    game = move(game, 1, attack(0, on=1))
    assert storage.load_action(game.moves.latest("version").stored_action) == Pass()


def test_the_record_of_a_game_with_icons_verifies(ann, bob):
    game = play(duel(ann, bob, ("Ayeka", "Sailor Moon"), wins=1, icons=True))
    record = record_for(game, ann)
    assert record.rules.icons
    assert json.dumps(storage.dump(record.seats)).count('"icon"') == 2
    assert verify(record).findings == []


def test_the_table_still_tells_of_an_attack_once_tm_is_declined(ann, bob, signed_in):
    game = duel(ann, bob, ("Sailor Moon", "Queen Beryl"), icons=True)
    set_dice(game, ["(10):7", "(4):3 (6):4"], 0, (0, 1))
    move(move(game, 0, attack(0, on=1)), 0, Answer("TM"))
    shown = page(signed_in(bob), game)
    assert "They took your d6" in shown
    assert '<span class="note">Taken</span>' in shown


def test_a_rematch_keeps_the_icons(ann, bob):
    game = move(duel(ann, bob, RIVALS, icons=True), 0, Resign())
    assert rematch(game, ann, swapped=False).rules.icons
