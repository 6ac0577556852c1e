"""What each of the three is told of a game that Ann makes for Bob and Cy."""

import pytest

from buttonmen import Rules
from games.setup.actions import SeatRequest, create_game, decline, take_seat, withdraw
from tests.support.games import button
from tests.support.mail_fixtures import part
from tests.support.page_reading import words


@pytest.fixture
def game(post, ann, bob, cy):
    return create_game(ann, [SeatRequest(bob, button("Avis")), SeatRequest(cy)], Rules(), "key")


def by_name(mails):
    return {mail["To"].partition("@")[0]: " ".join(part(mail).split()) for mail in mails}


def test_the_invitations_name_the_real_opponent(game, post, ann, bob, signed_in):
    mails = by_name(post.after(hours=1))
    assert set(mails) == {"bob", "cy"}
    assert mails["bob"].startswith("Ann invites you to play Cy. Cy has yet to choose a button.")
    assert mails["cy"].startswith("Ann invites you to play Bob. Bob would play Avis")
    assert bob.notices.get().headline == "Ann invites you to play Cy"
    row = f"Cy Avis against their pick #{game.pk} First to 3 set up by"
    assert f"{row} Ann" in words(signed_in(bob).get("/"))
    assert f"Bob against {row} you" in words(signed_in(ann).get("/"))


def test_a_decline_is_told_to_the_host_and_to_the_one_who_accepted(game, post, ann, bob, cy):
    take_seat(game.pk, bob)
    decline(game.pk, cy)
    mails = by_name(post.after(hours=1))
    assert {name: text.partition(".")[0] for name, text in mails.items()} == {
        "ann": "Cy declined to play Bob",
        "bob": "Cy declined to play you",
    }
    assert ann.notices.get().headline == "Cy declined to play Bob"


def test_a_withdrawal_is_told_to_the_one_who_accepted(game, post, ann, bob):
    take_seat(game.pk, bob)
    withdraw(game.pk, ann)
    (mail,) = post.after(hours=1)
    assert part(mail).startswith("Ann cancelled your game against Cy.")
