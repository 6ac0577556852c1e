"""Finding the guest that a session names, and opening a view to guests."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from accounts.models import Player
from infra.prepared import Param, PreparedQuery

V = TypeVar("V", bound=Callable[..., HttpResponseBase])

_GUEST = PreparedQuery(
    lambda: Player.objects.select_related("preferences").filter(
        pk=Param("pk"), is_active=True, is_guest=True
    )
)


def guest_in(session: SessionBase) -> Player | None:
    """Return the guest that the session names, or None."""
    pk = session.get(SESSION_KEY)
    return _GUEST.first(pk=int(pk)) if pk else None


def guest_of(request: HttpRequest) -> Player | None:
    """Return the guest who sent the request, whether or not its view is open to guests."""
    if request.user.is_authenticated:
        return request.user if request.user.is_guest else None
    if "guest" not in vars(request):
        vars(request)["guest"] = guest_in(request.session)
    return cast(Player | None, vars(request)["guest"])


def allow_guests(view: V) -> V:
    """Make a guest the view's `request.user`. Put this above `login_required`."""

    @wraps(view)
    def open_to_guests(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if guest := guest_of(request):
            request.user = guest
        return view(request, *args, **kwargs)

    return cast(V, open_to_guests)
