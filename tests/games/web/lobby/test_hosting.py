"""What the host can do while the seats fill, and who is told."""

import re

import pytest

from games.setup import challenge_checks
from tests.support.composed_mail import composed_mail, html_of
from tests.support.games import challenge, fresh, text
from tests.support.games_by_format import forming, seated
from tests.support.page_reading import words


def names(game):
    return [seat.name for seat in fresh(game).all_seats]


def told(player):
    return [notice.headline for notice in player.notices.with_games() if notice.is_still_true]


def test_the_host_replaces_a_silent_invitee_and_then_opens_the_seat(send, ann, bob, cy):
    game = forming([ann, bob, None], "chaos")
    for _ in range(2):
        send(ann, game, "invite", seat=1, guest="cy")
    assert (names(game), fresh(game).version) == (["Ann", "Cy", "Anyone"], 1)
    assert (told(bob), told(cy)) == ([], ["Ann invites you to a game"])
    assert composed_mail(bob) is None
    send(ann, game, "invite", seat=1, guest="")
    assert (names(game), told(cy)) == (["Ann", "Anyone", "Anyone"], [])


def test_one_invitation_stands_for_whichever_seats_an_invitee_has(send, ann, bob, cy):
    game = forming([ann, bob, None, None], "tag-team")
    send(ann, game, "invite", seat=3, guest="Bob")
    assert not fresh(game).can_be_rated
    send(ann, game, "invite", seat=1, guest="Cy")
    assert (bob.notices.count(), told(bob)) == (1, ["Ann invites you to a game"])
    assert fresh(game).rated


@pytest.mark.parametrize(
    ("seat", "guest", "cause"),
    [
        (1, "Cy", "Seat 2 has been taken by Bob."),
        (2, "Bob", "Bob cannot have two seats unless"),
        (2, "Zed", "Nobody here is called Zed."),
        (3, "Cy", "This game has no such seat."),
        ("", "Cy", "Choose a seat."),
        (2, "Cy", "Cy has 1 challenges from you to answer"),
    ],
)
def test_a_refused_invitation_keeps_the_name(send, monkeypatch, ann, bob, cy, seat, guest, cause):
    game = forming([ann, bob, None], "chaos")
    send(bob, game), challenge(ann, cy)
    monkeypatch.setattr(challenge_checks, "MAX_CHALLENGES_TO_ONE_PLAYER", 1)
    page = send(ann, game, "invite", seat=seat, guest=guest)
    assert cause in page
    assert f'value="{guest}"' in page
    assert names(game) == ["Ann", "Bob", "Anyone"]


def test_only_the_host_of_a_larger_game_that_is_filling_may_invite(send, ann, bob, cy):
    for player, game, cause in [
        (bob, forming([ann, bob, None], "chaos"), "Only the player who created"),
        (ann, challenge(ann, bob), "This game is for two"),
        (ann, seated([ann, bob, cy], "chaos"), "already started"),
    ]:
        page = send(player, game, "invite", seat=1)
        assert cause in page
        assert "/invite/" not in page
        assert names(game)[1] == "Bob"


def test_host_and_invitee_both_read_that_a_declined_seat_opens(signed_in, ann, bob):
    url = forming([ann, bob, None], "chaos").get_absolute_url()
    for player in (ann, bob):
        assert "declined opens to anyone" in words(signed_in(player).get(url))


def test_the_host_is_told_when_the_game_waits_only_on_them(send, signed_in, ann, bob):
    game = forming([ann, bob], "royale", buttons_each=2)
    assert told(ann) == []
    send(bob, game)
    news = "Your game against Bob is waiting for you to sit down"
    assert news in words(signed_in(ann).get("/inbox/"))
    mail = composed_mail(ann)
    assert mail.subject == f"{news} (game {game.pk})"
    assert all("Take your seat" in body for body in (mail.body, html_of(mail)))
    send(ann, game)
    assert news not in told(ann)


def test_the_host_is_not_waited_for_once_another_seat_is_free(send, ann, bob, cy):
    game = forming([ann, bob, cy], "chaos")
    send(bob, game)
    assert told(ann) == []
    send(cy, game)
    assert told(ann) == ["Your game against Bob and Cy is waiting for you to sit down"]
    send(cy, game, "leave")
    assert told(ann) == []


def test_a_host_who_keeps_the_last_seat_for_themselves_is_not_told(send, ann, bob):
    game = forming([ann, bob, None, bob], "tag-team")
    send(bob, game), send(ann, game, "invite", seat=2, guest="Ann")
    assert (names(game), ann.notices.count()) == (["Ann", "Bob"] * 2, 0)


@pytest.mark.parametrize("format", ["duel", "royale"])
def test_the_host_is_told_of_a_declined_game_for_two(send, ann, bob, format):
    game = challenge(ann, bob) if format == "duel" else forming([ann, bob], format, buttons_each=2)
    send(bob, game, "decline"), send(bob, game, "decline")
    news = "Bob declined your challenge"
    assert (told(ann), told(bob)) == ([news], [])
    assert composed_mail(ann).body.startswith(f"{news}.\n\n{game} will not be played.")


def test_only_invitees_who_sat_down_are_told_of_a_cancelled_game(send, ann, bob, cy):
    game = forming([ann, bob, cy], "chaos")
    send(ann, game), send(bob, game)
    assert "Ann cancelled the game" in send(ann, game, "withdraw")
    news = "Ann cancelled your game of Chaos Battle Royale"
    assert (told(ann), told(bob), told(cy)) == ([], [news], [])
    assert composed_mail(bob).subject == f"{news} (game {game.pk})"
    assert news in composed_mail(bob, digest=True).body
    assert "was cancelled before it started" in send(cy, game)


def test_cancelling_is_behind_a_confirmation(signed_in, ann, bob):
    page = text(signed_in(ann).get(forming([ann, bob, None], "chaos").get_absolute_url()))
    assert page.count("/withdraw/") == 1
    assert "/withdraw/" in re.search(r'<details id="cancel".*?</details>', page, re.DOTALL)[0]


def test_the_last_free_seat_is_the_only_choice_and_is_chosen(signed_in, ann, bob, cy):
    page = text(signed_in(cy).get(forming([ann, bob, None], "chaos").get_absolute_url()))
    assert "Any seat" not in page
    assert "checked>Seat 3" in page
