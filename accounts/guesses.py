"""The limit on wrong passwords for one account, however it was named.

allauth also counts them for each name or address that is typed, and says when that count is used
up. This one refuses a sign-in just as a wrong password does. Otherwise somebody could use up the
tries of a name, and learn its address from which one is then refused.
"""

from allauth.core.internal import ratelimit
from django.http import HttpRequest

from accounts.models import Player

_APP, _ACTION = "allauth.account", "wrong_password"


def spend(request: HttpRequest, player: Player) -> ratelimit.RateLimitUsage | None:
    """Count a try, or return None if none is left. Roll it back if the password is right."""
    return ratelimit.consume(request, app=_APP, action=_ACTION, key=str(player.pk))


def clear(request: HttpRequest, player: Player) -> None:
    ratelimit.clear(request, app=_APP, action=_ACTION, key=str(player.pk))
