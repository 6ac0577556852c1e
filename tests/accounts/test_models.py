"""The `Player` model and its manager."""

import pytest
from django.db import IntegrityError

from accounts.models import Player


@pytest.mark.parametrize("typed", ["Big-Al_2", "big-al_2", " BIG-AL_2 "])
def test_a_player_is_found_by_name_in_any_letter_case(make_player, typed):
    player = make_player("Big-Al_2")
    assert Player.objects.named(typed) == player


@pytest.mark.parametrize("typed", ["", "An", "A_n", "A%", "Ann\0", "A" * 10_000], ids=range(6))
def test_other_text_names_nobody(ann, typed):
    assert Player.objects.named(typed) is None


def test_a_closed_account_is_not_found(ann):
    Player.objects.update(is_active=False)
    assert Player.objects.named("Ann") is None


@pytest.mark.parametrize(("name", "email"), [("ANN", "x@example.com"), ("X", "ANN@example.com")])
def test_the_database_refuses_a_name_or_address_that_differs_only_in_case(ann, name, email):
    with pytest.raises(IntegrityError):
        Player.objects.create(username=name, email=email)
