"""Send "Next" on to unread posts, for a player who wants that and has no game waiting.

The table shows that link without a query, from a copy of the preference in the session. The copy
is made at sign-in, and checked wherever the preference is read anyway.
"""

from django.http import HttpRequest
from django.urls import reverse

from accounts.models import Player
from community.forum.unread import Unread

SESSION_KEY = "next_goes_to_posts"


def unread_for(request: HttpRequest) -> Unread | None:
    """Return what the signed-in player has yet to read, or None for a visitor."""
    if not request.user.is_authenticated or request.user.is_guest:
        return None
    return _unread_of(request.user, request)


def next_address(request: HttpRequest, **_: object) -> str | None:
    """Return the address that leads to the next unread post, if the player wants that."""
    unread = unread_for(request)
    return reverse("forum:next_unread") if unread and unread.reader.next_goes_to_posts else None


def copy_at_sign_in(request: HttpRequest, user: Player, **_: object) -> None:
    _unread_of(user, request)


def _unread_of(player: Player, request: HttpRequest) -> Unread:
    unread = Unread(player)
    if request.session.get(SESSION_KEY, False) != unread.reader.next_goes_to_posts:
        request.session[SESSION_KEY] = unread.reader.next_goes_to_posts
    return unread
