"""When a player last did something on the site. An open tab is not doing something."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player


def is_user_initiated(request: HttpRequest, response: HttpResponse) -> bool:
    """Whether a person sent a form or opened a page, rather than a script or the browser."""
    if request.method == "POST":
        return True
    headers = request.headers
    # Browsers send no Sec- headers over plain http, where the other signs must do.
    return (
        request.method == "GET"
        and "HX-Request" not in headers
        and "Sec-Purpose" not in headers  # a prefetch
        and headers.get("Sec-Fetch-Mode", "navigate") == "navigate"
        and response.get("Content-Type", "").startswith("text/html")
    )


def record_activity(user: Player, **_: object) -> None:
    """Record that they are here, unless the record is fresh enough to spare the write."""
    now = timezone.now()
    fresh = timedelta(seconds=settings.BUTTONMEN_ACTIVE_SECONDS / 5)
    if user.last_active_at is None or now - user.last_active_at >= fresh:
        user.last_active_at = now
        Player.objects.filter(pk=user.pk).update(last_active_at=now)
