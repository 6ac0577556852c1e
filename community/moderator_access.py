"""The decorator of the views that only moderators may use."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.views.decorators.cache import never_cache

from accounts.safety.moderators import is_moderator
from games.web.request_types import PlayerRequest

View = Callable[..., HttpResponse]


def moderator_required(view: View) -> View:
    """Send a visitor to sign in, refuse a player who is no moderator, and forbid caching."""

    @wraps(view)
    def checked(request: PlayerRequest, **arguments: Any) -> HttpResponse:
        if not is_moderator(request.user):
            raise PermissionDenied
        return view(request, **arguments)

    return never_cache(login_required(checked))
