"""How much new, unconfirmed and other accounts may write."""

import pytest

from community.writing_limits import NEW_FOR, check_may_write
from games.errors import Refused, TooOften

LINK = " https://example.org/pills"


def how_many(player, kind):
    for count in range(300):
        try:
            check_may_write(player, kind, "Hello")
        except TooOften as refusal:
            return count if f" {count} " in str(refusal) else str(refusal)
    return None


def age(player):
    player.date_joined -= NEW_FOR


def test_the_limits_loosen_as_an_account_is_confirmed_and_ages(ann, settings):
    settings.BUTTONMEN_SENDS_MAIL, ann.email_confirmed = True, False
    assert (how_many(ann, "post"), how_many(ann, "message")) == (3, 5)
    ann.email_confirmed = True
    assert "For its first 3 days, an account can write 10 posts" in how_many(ann, "post")
    age(ann)
    assert "You can write 60 posts an hour" in how_many(ann, "post")


def test_a_site_with_no_mail_asks_for_no_confirmation(ann, settings):
    settings.BUTTONMEN_SENDS_MAIL, ann.email_confirmed = False, False
    assert (how_many(ann, "post"), how_many(ann, "message")) == (10, 20)


@pytest.mark.parametrize("kind", ["post", "edit", "message", "profile"])
def test_links(ann, settings, kind):
    settings.BUTTONMEN_SENDS_MAIL = True
    check_may_write(ann, kind, LINK * 2 + " #1 @Bob [button=Avis]")
    with pytest.raises(Refused, match="this has 3"):
        check_may_write(ann, kind, LINK * 3)
    age(ann)
    check_may_write(ann, kind, LINK * 30)
    ann.email_confirmed = False
    with pytest.raises(Refused, match="Confirm your email"):
        check_may_write(ann, kind, LINK)


def test_a_moderator_is_never_new_and_the_operator_can_lift_the_limits(ann, mod, settings):
    check_may_write(mod, "post", LINK * 3)
    settings.BUTTONMEN_RATE_LIMITS = False
    check_may_write(ann, "post", LINK * 3)
    assert how_many(ann, "post") is None
