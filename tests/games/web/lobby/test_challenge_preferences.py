"""Players who accept every challenge, take none, or are kept apart by a block."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Block, Player
from games.models import Game
from games.setup import challenge_checks
from games.setup.actions import take_seat
from tests.support.games import duel, fresh
from tests.support.games_by_format import forming
from tests.support.page_reading import words

GIVEN = {"opponent": "Bob", "opponent_button": "random"}


def change(player, **fields):
    Player.objects.filter(pk=player.pk).update(**fields)


@pytest.fixture
def eager(bob):
    change(bob, challenges="accept")
    return bob


def test_a_challenge_is_accepted_at_once_and_told_as_a_start(host, eager):
    assert host(**GIVEN, move_time=24 * 60).status == "playing"
    kinds = set(eager.notices.filter(read_at=None).values_list("kind", flat=True))
    assert "start" in kinds
    assert "challenge" not in kinds


@pytest.mark.parametrize("fields", [{"opponent_button": ""}, {"move_time": 5}])
def test_they_are_asked_for_their_own_choice_or_a_quick_clock(host, eager, fields):
    assert host(**GIVEN | fields).status == "forming"
    assert eager.notices.get().kind == "challenge"


def test_they_are_asked_while_on_vacation(host, eager):
    change(eager, vacation_until=timezone.now() + timedelta(days=2))
    assert host(**GIVEN).status == "forming"


def test_one_host_can_start_only_so_many(host, eager):
    assert [host(**GIVEN).status for _ in range(4)] == ["playing"] * 3 + ["forming"]


def test_many_hosts_can_start_only_so_many(host, eager, cy, monkeypatch):
    monkeypatch.setattr(challenge_checks, "MAX_AUTO_ACCEPTED", 2)
    duel(cy, eager)
    assert [host(**GIVEN).status for _ in range(2)] == ["playing", "forming"]


@pytest.mark.parametrize("cause", ["refuses", "blocks", "is blocked"])
def test_a_block_is_refused_in_the_words_for_taking_no_challenges(cause, host, send, ann, eager):
    if cause == "refuses":
        change(eager, challenges="refuse")
    else:
        player, blocked = (eager, ann) if cause == "blocks" else (ann, eager)
        Block.objects.create(player=player, blocked=blocked)
    refusal = "Bob is not taking challenges."
    assert refusal in host(**GIVEN)
    assert refusal in host("tag-team", seat_3="Bob")
    assert not Game.objects.exists()
    assert refusal in send(ann, host("tag-team"), "invite", seat=1, guest="Bob")
    assert not eager.notices.exists()


def test_two_invitees_who_are_kept_apart_are_not_both_invited(host, send, ann, bob, cy):
    Block.objects.create(player=bob, blocked=cy)
    assert "Cy is not taking challenges." in host("tag-team", seat_2="Bob", seat_3="Cy")
    game = host("tag-team", seat_2="Bob")
    assert "Cy is not taking challenges." in send(ann, game, "invite", seat=2, guest="Cy")
    send(ann, game, "invite", seat=1, guest="Cy")
    assert fresh(game).seats_of(cy)


@pytest.mark.parametrize("blocker", ["ann", "cy"])
def test_a_game_with_a_blocker_in_it_has_no_seat(blocker, request, send, signed_in, ann, bob, cy):
    game = forming([ann, None, None], "chaos")
    take_seat(game.pk, cy, "random")
    Block.objects.create(player=request.getfixturevalue(blocker), blocked=bob)
    page = words(signed_in(bob).get(game.get_absolute_url()))
    assert "Reserved" in page
    assert "Join" not in page
    for seats in ("any", "2"):
        assert "This challenge is for someone else." in send(bob, game, seats=seats)
    assert not fresh(game).seats_of(bob)


def test_a_closed_account_cannot_be_challenged(host, bob):
    change(bob, is_active=False)
    assert "Nobody here is called Bob." in host(**GIVEN)
