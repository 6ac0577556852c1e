"""Asking the computer for advice on a move."""

import re
from itertools import islice

import pytest

import buttonmen
from buttonmen import Choose, Focus, storage
from games.computer import advice
from games.models import Advice
from games.setup.actions import take_seat
from games.web.table.advice_panel import advice_panel_for
from games.web.table.move_form_parser import read_move
from infra.jobs import thinking_queue
from tests.support.games import (
    button,
    challenge,
    duel,
    fresh,
    lay_out,
    move,
    next_move,
    position,
    text,
)
from tests.support.games_by_format import forming
from tests.support.page_reading import words


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(advice, "WAIT_TIMEOUT", 0)


def ask(client, game):
    return client.post(f"/games/{game.pk}/advice/", follow=True)


def advised(client, game):
    assert "still thinking" in words(ask(client, game))
    thinking_queue.run_pending()
    return ask(client, game)


def checked(page):
    keys = re.findall(r'name="([\w-]+)" value="([^"]+)"[^>]* checked', page.text)
    menus = re.findall(r'(?s)<select name="([\w-]+)".*?value="([^"]+)" selected', page.text)
    return {*keys, *menus}


def test_the_best_attack_is_picked_with_its_exact_chance(ann, easy, signed_in):
    game = lay_out(ann, easy, "(4):1 (20):9", "(12):8")
    assert "Ask for advice" in words(signed_in(ann).get(game.get_absolute_url()))
    page = advised(signed_in(ann), game)
    assert {("attackers", "1"), ("targets", "0")} <= checked(page)
    assert "Make a Power attack with your d20 showing 9 on the d12 showing 8" in words(page)
    assert "100% (exact" in words(page)
    assert Advice.objects.count() == 1


def test_sizes_are_picked_as_an_estimate(ann, easy, signed_in):
    page = advised(signed_in(ann), challenge(ann, easy, ("(4) (6/12) (X)", "Hammer")))
    best = Advice.objects.get().action
    assert {("swing-X", str(best.swing["X"])), ("option-1", str(best.options[0]))} <= checked(page)
    assert f"≈{Advice.objects.get().chance:.0%} (an estimate)" in words(page)


def test_a_focus_die_that_stays_as_it_lies_is_not_named(ann, easy):
    game = lay_out(ann, easy, "f(8):5 f(6):4", "(6):3")
    seat = game.seats.get(number=0)
    Advice.objects.create(
        seat=seat, question=seat.awaited_since, stored_action=storage.dump(Focus({0: 1, 1: 4}))
    )
    assert advice_panel_for(game, ann).words == (
        "Turn your Focus d8 showing 5 to 1 to take the initiative."
    )


def test_it_is_refused_with_another_person_or_out_of_turn(ann, bob, easy, signed_in):
    mixed = forming([ann, bob, easy], "chaos")
    for person in (ann, bob):
        take_seat(mixed.pk, person, button("Avis"))
    for game in (duel(ann, bob), mixed):
        page = ask(signed_in(ann), game)
        assert "no advice in a game with another person" in text(page)
        assert "Ask for advice" not in page.text
    solo = move(challenge(ann, easy), 0, Choose({"X": 4}))
    assert "not your turn" in text(ask(signed_in(ann), solo))
    assert ask(signed_in(bob), solo).status_code == 403
    assert not Advice.objects.exists()


def test_it_is_limited(ann, easy, signed_in, monkeypatch):
    monkeypatch.setattr(advice, "MAX_REQUESTS_PER_HOUR", 1)
    ask(signed_in(ann), challenge(ann, easy))
    assert "which is the limit" in text(ask(signed_in(ann), challenge(ann, easy)))
    assert Advice.objects.count() == 1


def test_any_move_in_the_ring_can_be_worded_and_its_picks_play_it(ann, easy):
    game = forming([ann, easy, easy, easy], "tag-team", rounds=1, regain=False)
    game = take_seat(game.pk, ann, button("(4) (6) (8) (10) (12)"))
    thinking_queue.run_pending()
    while not (game := fresh(game)).is_over:
        counsel = advice_panel_for(game, ann)
        for action in islice(buttonmen.legal_actions(position(game), 0), 20):
            told = type(counsel)(game, counsel.seat, Advice(stored_action=storage.dump(action)))
            assert told.words
            if "move" in (picks := told.picks.copy()):
                picks["seat"] = "0"
                sent = read_move(picks).action
                assert type(sent) is type(action)
                buttonmen.apply(position(game), 0, sent, buttonmen.RandomChance(0))
        move(game, *next_move(game))
        thinking_queue.run_pending()
