"""Whether a player may write to others now: mutes, and the limits that hold back spam."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Literal

from django.utils import timezone

from accounts.mailable_address import must_confirm
from accounts.models import Player
from accounts.safety.moderators import is_moderator
from community.player_markup import count_addresses
from games.errors import NotYourSeat, Refused
from games.player_text import check_not_muted
from games.rate_limits import StoredLimit, spend
from infra.rate_limits import DAY, HOUR, is_enabled

Kind = Literal["post", "edit", "message", "profile"]

NEW_FOR = timedelta(days=3)
MAX_LINKS_WHILE_NEW = 2  # in one text. An unconfirmed account may have none

LIMITS: Mapping[Kind, StoredLimit] = {
    "post": StoredLimit(60, HOUR, "posts", "You can write 60 posts an hour."),
    "edit": StoredLimit(120, HOUR, "post edits", "You can make 120 edits an hour."),
    "message": StoredLimit(200, HOUR, "private messages", "You can send 200 messages an hour."),
    "profile": StoredLimit(60, HOUR, "profile edits", "You can save a profile 60 times an hour."),
}
_NEW = f"For its first {NEW_FOR.days} days, an account can"
LIMITS_WHILE_NEW: Mapping[Kind, StoredLimit] = {
    "post": StoredLimit(10, DAY, "posts while new", f"{_NEW} write 10 posts a day."),
    "message": StoredLimit(20, DAY, "messages while new", f"{_NEW} send 20 messages a day."),
}
_UNCONFIRMED = "Until you confirm your email address, you can"
LIMITS_WHILE_UNCONFIRMED: Mapping[Kind, StoredLimit] = {
    "post": StoredLimit(3, DAY, "unconfirmed posts", f"{_UNCONFIRMED} write 3 posts a day."),
    "message": StoredLimit(
        5, DAY, "unconfirmed messages", f"{_UNCONFIRMED} send 5 messages a day."
    ),
}


def check_may_write(player: Player, kind: Kind, text: str) -> None:
    """Raise `Refused` if the player may not write this now, or else count it against their limits.

    Call it in the write's transaction, with the player's row as it was read under its lock, and
    after the early return that makes a second click do nothing.
    """
    if player.is_guest:
        raise NotYourSeat("Sign up to write.")
    if not player.is_active:
        raise NotYourSeat("This account is suspended.")
    check_not_muted(player)
    if not is_enabled():
        return
    limits = [LIMITS.get(kind)]
    if must_confirm(player) and not is_moderator(player):
        if count_addresses(text):
            raise Refused("Confirm your email address before you link to other sites.")
        limits.append(LIMITS_WHILE_UNCONFIRMED.get(kind))
    if is_new(player) and not is_moderator(player):
        if (links := count_addresses(text)) > MAX_LINKS_WHILE_NEW:
            raise Refused(
                f"{_NEW} put {MAX_LINKS_WHILE_NEW} links to other sites in one text, "
                f"and this has {links}."
            )
        limits.append(LIMITS_WHILE_NEW.get(kind))
    spend(player.pk, {limit: 1 for limit in limits if limit})


def is_new(player: Player) -> bool:
    return player.date_joined > timezone.now() - NEW_FOR
