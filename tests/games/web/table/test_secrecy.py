"""The table does not reveal a player's secret choices."""

import pytest
from django.db import transaction
from django.test import Client

from buttonmen import Choose
from tests.support.composed_mail import composed_mail
from tests.support.games import duel, move, play, text, without_volatile_parts


def test_others_receive_the_same_pages_and_mail_whatever_was_chosen(ann, bob, cy, signed_in):
    game = duel(ann, bob, ("(4) (6/30) (X)", "Hammer"))
    url, others = game.get_absolute_url(), [signed_in(bob), signed_in(cy), Client()]

    def received(choice, clients):
        with transaction.atomic():
            move(game, 0, choice)
            pages = [
                without_volatile_parts(text(client.get(path, headers=headers)))
                for client in clients
                for path in (url, url + "log/", "/")
                for headers in ({}, {"HX-Request": "true"})
            ]
            mail = composed_mail(bob, "turn")
            transaction.set_rollback(True)
        return pages, mail.body, mail.alternatives

    small, large = Choose({"X": 4}, (6,)), Choose({"X": 19}, (30,))
    assert received(small, others) == received(large, others)
    assert received(small, [signed_in(ann)]) != received(large, [signed_in(ann)])


def test_the_seed_is_shown_only_once_the_game_is_over(ann, bob, client):
    game = duel(ann, bob, seed="very secret")
    page = text(client.get(game.get_absolute_url()))
    assert game.seal in page
    assert "very secret" not in page
    play(game)
    assert "very secret" in text(client.get(game.get_absolute_url()))


@pytest.fixture
def staff(make_player, signed_in):
    return signed_in(make_player("Boss", staff=True))


def admin_pages(staff, game):
    paths = ["game/", "seat/", "move/", f"game/{game.pk}/change/"]
    paths += [f"seat/{seat.pk}/change/" for seat in game.all_seats]
    paths += [f"move/{row.pk}/change/" for row in game.moves.order_by("pk")[:3]]
    replies = [staff.get(f"/admin/games/{path}") for path in paths]
    assert {reply.status_code for reply in replies} == {200}
    return "".join(map(text, replies))


def test_the_admin_hides_a_running_games_seed_position_and_actions(ann, bob, staff):
    game = move(duel(ann, bob, seed="very secret"), 0, Choose({"X": 17}))
    secrets = ["very secret", "'X': 17", "'sides': [17]"]
    assert not any(secret in admin_pages(staff, game) for secret in secrets)
    game = play(game)
    assert all(secret in admin_pages(staff, game) for secret in secrets)


@pytest.mark.parametrize(
    "query",
    [
        "game/?seed__startswith=a",
        "game/?stored_position__icontains=17",
        "move/?stored_action__data__swing__X=17",
        "seat/?game__seed__startswith=a",
    ],
)
def test_the_admins_filters_cannot_spell_out_a_secret(staff, query):
    assert staff.get(f"/admin/games/{query}").status_code == 400


def test_games_and_logs_are_read_only_in_the_admin(ann, bob, staff):
    game = duel(ann, bob)
    for row in (game, game.seats.first(), game.moves.first()):
        base = f"/admin/games/{row._meta.model_name}"
        for path in (f"{base}/add/", f"{base}/{row.pk}/change/", f"{base}/{row.pk}/delete/"):
            assert staff.post(path, {"post": "yes"}).status_code == 403
