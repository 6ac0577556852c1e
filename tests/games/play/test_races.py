"""Requests that arrive together, each on a database connection of its own."""

from functools import partial

import pytest

from buttonmen import Choose, Phase
from games.models import Game
from tests.support.games import (
    at_attack,
    button,
    challenge,
    duel,
    form,
    fresh,
    next_move,
    play,
    position,
    run_concurrently,
)

pytestmark = pytest.mark.django_db(transaction=True)

TRIES = 40


def statuses(responses):
    return sorted(response.status_code for response in responses)


def test_the_same_move_from_two_logins_happens_once(ann, bob, signed_in):
    logins = [[signed_in(player), signed_in(player)] for player in (ann, bob)]
    for attempt in range(TRIES):
        game = play(duel(ann, bob, seed=str(attempt)), until=at_attack)
        seat, action = next_move(game)
        url, fields = game.get_absolute_url(), form(game, seat, action)

        replies = run_concurrently(*(partial(login.post, url, fields) for login in logins[seat]))

        assert statuses(replies) == [302, 409]
        assert fresh(game).version == game.version + 1
        assert game.moves.filter(version__gt=game.version).count() == 1


def test_two_swing_choices_both_count(ann, bob, signed_in):
    logins = [signed_in(ann), signed_in(bob)]
    for _ in range(TRIES):
        game = duel(ann, bob)
        url = game.get_absolute_url()

        replies = run_concurrently(
            partial(logins[0].post, url, form(game, 0, Choose({"X": 7}))),
            partial(logins[1].post, url, form(game, 1, Choose({"X": 19}))),
        )

        assert statuses(replies) == [302, 302]
        assert position(game).phase is Phase.ATTACK
        assert [seat.dice[-1].size for seat in position(game).seats] == [7, 19]


def test_four_clicks_on_create_make_one_game(ann, bob, signed_in):
    logins = [signed_in(ann) for _ in range(4)]
    fields = {"opponent": "Bob", "button": button("Avis").pk, "wins_needed": 3}
    for made in range(1, 11):
        fields["token"] = logins[0].get("/games/new/").context["form"]["token"].value()

        replies = run_concurrently(
            *(partial(login.post, "/games/new/", fields) for login in logins)
        )

        assert Game.objects.count() == made
        newest = Game.objects.latest("pk")
        assert {reply.url for reply in replies} == {newest.get_absolute_url()}
        assert newest.seats.count() == 2


def test_one_of_two_joiners_gets_the_seat(ann, bob, cy, signed_in):
    logins = [signed_in(bob), signed_in(cy)]
    for _ in range(10):
        game = challenge(ann, None)

        run_concurrently(*(partial(login.post, f"/games/{game.pk}/join/") for login in logins))

        assert fresh(game).all_seats[1].player in (bob, cy)
        assert game.moves.count() == 1


def test_a_challenge_is_accepted_or_withdrawn_but_never_both(ann, bob, signed_in):
    host, invitee = signed_in(ann), signed_in(bob)
    for _ in range(10):
        game = challenge(ann, bob)

        run_concurrently(
            partial(host.post, f"/games/{game.pk}/withdraw/"),
            partial(invitee.post, f"/games/{game.pk}/join/"),
        )

        assert (fresh(game).status, game.moves.count()) in [("playing", 1), ("cancelled", 0)]
