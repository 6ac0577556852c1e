"""The admin's pages for players."""

import pytest
from allauth.account.models import EmailAddress

from accounts.models import Player
from tests.support.players import PASSWORD, give_password

PLAYERS = "/admin/accounts/player/"


@pytest.fixture
def staff(make_player, signed_in):
    return give_password(signed_in(make_player("Boss", staff=True)))


def addresses(player):
    return list(EmailAddress.objects.filter(user=player).values_list("email", "verified"))


def test_only_staff_may_enter(staff, ann, signed_in):
    for page in ["", "add/", f"{ann.pk}/change/", f"{ann.pk}/password/", "?q=ann"]:
        assert staff.get(PLAYERS + page).status_code == 200
        assert signed_in(ann).get(PLAYERS + page, follow=True).status_code == 403


def test_a_player_made_by_staff_has_an_address_like_any_other(staff):
    fields = {"username": "Dot", "email": "Dot@Example.com", "email_confirmed": "on"}
    staff.post(PLAYERS + "add/", fields | {"password1": PASSWORD, "password2": PASSWORD})
    assert addresses(Player.objects.named("Dot")) == [("dot@example.com", True)]


def test_an_address_changed_by_staff_replaces_the_old_one(staff, ann):
    staff.post(f"{PLAYERS}{ann.pk}/change/", {"username": "Ann", "email": "New@example.com"})
    assert addresses(ann) == [("new@example.com", False)]


def test_addresses_cannot_be_edited_apart_from_their_players(staff):
    assert staff.get("/admin/account/emailaddress/").status_code == 404


@pytest.mark.parametrize("taken", [{"username": "BOB"}, {"email": "BOB@example.com"}])
def test_staff_cannot_give_away_another_players_name_or_address(staff, ann, bob, taken):
    fields = {"username": "Ann", "email": ann.email} | taken
    assert "Another player has that" in staff.post(f"{PLAYERS}{ann.pk}/change/", fields).text
