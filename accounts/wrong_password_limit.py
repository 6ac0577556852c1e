"""The rate limit on wrong passwords for one account, whether it was named by name or address.

allauth also counts them for each name or address that is typed, and says when that count is used
up. This one refuses a sign-in just as a wrong password does. Otherwise somebody could use up the
tries of a name, and learn its address from which one is then refused.
"""

from allauth.core import ratelimit
from django.http import HttpRequest

from accounts.models import Player

_ACTION = "wrong_password"


def are_left(request: HttpRequest, player: Player) -> bool:
    """Return True if the account has not reached its limit of wrong passwords."""
    return count(request, player, is_wrong=False)


def count(request: HttpRequest, player: Player, *, is_wrong: bool) -> bool:
    """Count a checked password if it was wrong. Return False if the limit was already reached.

    A right one must then be refused too, so that guesses gain nothing by arriving together.
    """
    key = str(player.pk)
    return ratelimit.consume(request, action=_ACTION, key=key, dry_run=not is_wrong)


def clear(request: HttpRequest, player: Player) -> None:
    """Reset the account's count of wrong passwords."""
    ratelimit.clear(request, action=_ACTION, key=str(player.pk))
