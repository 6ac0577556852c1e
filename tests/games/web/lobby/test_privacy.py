"""Private games, and buttons that are secret until play begins."""

import re
from datetime import timedelta

import pytest

from games.models import Button, Game
from games.setup.actions import leave, take_seat, withdraw
from stats.lookups.players import profile_url
from tests.support.composed_mail import composed_mail, html_of
from tests.support.games import button, fresh, play, text, without_volatile_parts
from tests.support.made_up_results import counted
from tests.support.players import PASSWORD


def test_no_address_of_a_private_game_answers_an_outsider(host, signed_in, bob, cy):
    game = host(opponent="Bob", is_private="on")
    outsider, address = signed_in(cy), game.get_absolute_url()
    assert outsider.get(address).status_code == 404
    for how in ("join", "invite", "leave", "decline", "withdraw", "claim", "time", "rematch"):
        assert outsider.post(f"{address}{how}/").status_code == 404
    page = text(signed_in(bob).get(address))
    assert "Private" in page
    assert 'id="chat"' in page


def test_a_signed_out_player_is_led_to_sign_in_and_back(host, client, bob):
    address = host(opponent="Bob", is_private="on").get_absolute_url() + "?version=3"
    sign_in = client.get(address).url
    assert client.post(sign_in, {"login": "Bob", "password": PASSWORD}).url == address


def test_an_invitee_who_leaves_a_private_game_goes_home(host, signed_in, bob):
    game = host("tag-team", seat_2="Bob", is_private="on")
    assert signed_in(bob).post(f"/games/{game.pk}/decline/").url == "/"
    assert not Game.objects.open()


def test_a_private_game_counts_nowhere_and_only_its_players_find_it(
    host, client, signed_in, bob, cy
):
    game = host(opponent="Bob", is_private="on")
    play(take_seat(game.pk, bob, button("Hammer")))
    assert [each.for_buttons for each in counted()] == [False, False]
    link = f'href="{game.get_absolute_url()}"'
    for query in ("", "?player=Ann", "?button=Avis"):
        viewers = (client, signed_in(cy), signed_in(bob))
        found = [link in text(viewer.get(f"/stats/games/{query}")) for viewer in viewers]
        assert found == [False, False, True]
    profile = client.get(profile_url("Ann"))
    assert (profile.status_code, link in text(profile)) == (200, False)


@pytest.mark.parametrize("format", ["duel", "chaos"])
def test_nothing_that_others_get_differs_with_a_secret_choice(
    format, host, client, signed_in, make_player, ann, bob
):
    game = host(format, opponent="Bob", seat_2="Bob", players=3, secret_buttons="on")
    invitee, staff = signed_in(bob), make_player("Sam")
    staff.is_staff = staff.is_superuser = True
    staff.save()
    admin, seat = signed_in(staff), game.all_seats[0]
    workshop = Button.objects.create(name="Mine", recipe="p(6) s(6)", author=ann)

    def received(choice):
        game.seats.filter(pk=seat.pk).update(taken=False, secret_choice=None)
        Game.objects.filter(pk=game.pk).update(version=0)
        take_seat(game.pk, ann, choice)
        Game.objects.filter(pk=game.pk).update(changed_at=game.changed_at - timedelta(days=1))
        pages = [
            client.get(game.get_absolute_url()),
            *map(invitee.get, [game.get_absolute_url(), "/", "/inbox/"]),
            invitee.post(f"/games/{game.pk}/join/"),
            admin.get(f"/admin/games/game/{game.pk}/change/"),
            admin.get(f"/admin/games/seat/{seat.pk}/change/"),
        ]
        assert {page.status_code for page in pages} == {200}
        mail = composed_mail(bob)
        sent = [mail.subject, mail.body, html_of(mail), *map(text, pages)]
        return [re.sub(r"/unsubscribe/\S+", "", without_volatile_parts(each)) for each in sent]

    first = received(button("Iago"))
    assert "A secret button" in first[3]
    for choice in ("random", workshop):
        for page, before in zip(received(choice), first, strict=True):
            assert page.splitlines() == before.splitlines()
    assert "p(6) s(6)" in text(signed_in(ann).get(game.get_absolute_url()))


def test_secret_buttons_are_played_and_settle_the_rating(host, ann, bob):
    workshop = Button.objects.create(name="Mine", recipe="(6) (6)", author=ann)
    game = host(opponent="Bob", button=workshop.pk, secret_buttons="on")
    game = fresh(take_seat(game.pk, bob, "random"))
    own, drawn = game.all_seats
    assert (own.button.name, drawn.draws_button, game.rated) == ("Mine", True, False)
    assert drawn.button


def test_a_secret_is_kept_by_a_withdrawal_and_dropped_on_leaving(host, client, ann, bob):
    game = withdraw(host(opponent="Bob", secret_buttons="on").pk, ann)
    assert "Avis" not in text(client.get(game.get_absolute_url()))
    game = host("chaos", players=3, secret_buttons="on")
    take_seat(game.pk, bob, button("Iago"))
    assert [seat.button_name for seat in leave(game.pk, bob).all_seats] == [""] * 3


def test_the_host_cannot_choose_the_other_secret_button(host, bob):
    page = host(opponent="Bob", opponent_button=button("Iago").pk, secret_buttons="on")
    assert "Their button is no secret if you choose it." in page
