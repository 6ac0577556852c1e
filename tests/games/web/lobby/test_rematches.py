"""Playing again with the same, swapped or new buttons."""

from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.template.loader import render_to_string

from accounts.models import Block
from buttonmen import Resign
from games.models import Button, Game
from games.setup import actions
from tests.support.games import button, duel, fresh, move, run_concurrently
from tests.support.games_by_format import seated


def ended(game):
    for seat in game.all_seats:
        if not game.is_over:
            game = move(game, seat.number, Resign())
    return game


def lineup(game):
    return [(seat.name, *(each.name for each in seat.buttons)) for seat in fresh(game).all_seats]


def controls(game, player):
    context = {"game": game, "offer": fresh(game).rematch, "user": player}
    return render_to_string("games/web/lobby/_rematch.html", context)


@pytest.fixture
def last(ann, bob):
    return ended(duel(ann, bob, wins=2, move_time=timedelta(days=7), casual=True))


def test_an_offer_shows_at_the_old_table_and_one_click_accepts_it(last, send, ann, bob):
    send(bob, last, "rematch", buttons="same")
    offer = last.rematch
    assert (offer.host, offer.rules, offer.move_time) == (bob, last.rules, last.move_time)
    assert ann.notices.get(game=offer).headline == "Bob offers you a rematch"
    assert fresh(last).version > last.version
    assert fresh(last).changed_at == last.changed_at
    assert "Bob offers a rematch, with the same buttons." in controls(last, ann)
    assert f'formaction="/games/{offer.pk}/join/"' in controls(last, ann)

    send(ann, last, "rematch", buttons="same")
    assert (last.rematch.status, Game.objects.count()) == ("playing", 2)
    assert lineup(offer) == lineup(last)
    assert "The rematch has begun." in controls(last, bob)


def test_a_different_offer_is_shown_and_not_accepted(last, send, ann, bob):
    for _ in range(2):
        send(ann, last, "rematch", buttons="swapped")
    assert "Ann offered a rematch first" in send(bob, last, "rematch", buttons="same")
    assert (last.rematch.status, Game.objects.count()) == ("forming", 2)
    assert lineup(last.rematch) == [("Ann", "Hammer"), ("Bob", "Avis")]


def test_two_clicks_at_one_instant_make_one_game(transactional_db, ann, bob):
    last = ended(duel(ann, bob, ("(4) (6)", "(8) (10)")))
    clicks = (lambda p=p: actions.rematch(fresh(last), p, swapped=False) for p in (ann, bob))
    first, second = run_concurrently(*clicks)
    assert first == second
    assert (fresh(first).status, Game.objects.count()) == ("playing", 2)


def test_a_declined_rematch_can_be_offered_again(last, send, ann, bob):
    send(ann, last, "rematch")
    offered = fresh(last).version
    send(bob, last.rematch, "decline")
    assert fresh(last).version > offered
    send(bob, last, "rematch", buttons="swapped")
    assert last.rematch.host == bob


def test_only_a_player_of_a_game_that_is_over_may_ask(last, send, ann, bob, cy):
    assert "Only those who played" in send(cy, last, "rematch")
    assert "has to wait" in send(ann, duel(ann, bob), "rematch")
    Block.objects.create(player=bob, blocked=ann)
    assert "Bob is not taking challenges." in send(ann, last, "rematch")
    assert not Game.objects.exclude(rematch_of=None)


@pytest.mark.parametrize(
    ("format", "seats", "swapped"),
    [("fifth-wheel", 5, [1, 0, 3, 2, 4]), ("chaos", 3, [1, 2, 0]), ("royale", 2, [1, 0])],
)
def test_every_format_keeps_its_seats(format, seats, swapped, make_player, signed_in):
    players = [make_player(f"P{number}") for number in range(seats)]
    names = ["Avis", "Hammer", "Iago", "Bauer", "Stark"][:seats]
    buttons = [[name, "Kith"] for name in names] if format == "royale" else names
    last = ended(seated(players, format, buttons))
    offer = actions.rematch(last, players[-1], swapped=True)
    for player in players[:-1]:
        signed_in(player).post(f"/games/{offer.pk}/join/")
    assert fresh(offer).status == "playing"
    expected = [(f"P{seat}", names[giver]) for seat, giver in enumerate(swapped)]
    assert [each[:2] for each in lineup(offer)] == expected


def test_a_retired_button_is_chosen_afresh_and_an_edited_one_is_todays(last, send, ann, bob):
    button("Hammer").delete()
    Button.objects.filter(name="Avis").update(recipe="(4) (4)")
    offer = actions.rematch(last, ann, swapped=False)
    assert offer.all_seats[0].button.recipe == "(4) (4)"
    assert "Accept rematch" not in controls(last, bob)
    assert 'name="button"' in send(bob, last, "rematch")
    send(bob, offer, button=button("Iago").pk)
    assert lineup(offer) == [("Ann", "Avis"), ("Bob", "Iago")]


def test_a_workshop_button_stays_as_played_and_a_drawn_one_is_kept(host, ann, bob):
    own = Button.objects.create(name="Mine", recipe="(6) (6)", author=ann)
    game = host(opponent="Bob", button=own.pk, opponent_button="random")
    last = ended(actions.take_seat(game.pk, bob))
    Button.objects.filter(pk=own.pk).update(recipe="(20)")
    offer = actions.rematch(last, bob, swapped=False)
    assert [s.buttons for s in offer.all_seats] == [s.buttons for s in last.all_seats]


def refilled(client, last):
    address = client.get(f"/games/{last.pk}/rematch/").url
    return address, dict(parse_qsl(urlsplit(address).query, keep_blank_values=True))


def test_new_buttons_come_from_a_form_with_everything_else_filled_in(host, signed_in, ann, bob):
    terms = {"only_legal": "on", "is_private": "on", "secret_buttons": "on", "stakes": "fun"}
    game = host(opponent="Bob", wins_needed=4, **terms)
    last = ended(actions.take_seat(game.pk, bob, "random"))
    client = signed_in(bob)
    address, fields = refilled(client, last)
    form = client.get(address).context["form"]
    shown = [form[name].value() for name in ("opponent", "button", "opponent_button", "move_time")]
    assert shown == ["Ann", "random", None, ""]

    client.post(address, fields | {"button": button("Hammer").pk})
    offer = last.rematch
    for term in ("rules", "limits", "move_time", "rated", "is_private", "secret_buttons"):
        assert getattr(offer, term) == getattr(last, term)
    assert "Bob offers a rematch, with new buttons." in controls(last, ann)


def test_the_form_keeps_teams_and_is_no_rematch_for_other_players(signed_in, ann, bob, cy):
    last = ended(seated([ann, bob] * 3, "tag-team", rounds=5))
    client = signed_in(bob)
    address, fields = refilled(client, last)
    form = client.get(address).context["form"]
    assert [form[f"seat_{number}"].value() for number in range(1, 7)] == ["Ann", "Bob"] * 3
    client.post(address, fields | {"seat_1": "Cy"})
    assert (Game.objects.count(), last.rematch) == (2, None)
    client.post(address, fields)
    assert last.rematch.rules.rounds == 5
