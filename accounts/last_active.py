"""Recording when a player last used the site. Leaving a tab open does not count."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player


def is_user_initiated(request: HttpRequest, response: HttpResponse) -> bool:
    """Return True if a person sent a form or opened a page, and not a script or the browser."""
    if request.method == "POST":
        return True
    headers = request.headers
    # Browsers send no Sec- headers over plain http, where the other checks must be enough.
    return (
        request.method == "GET"
        and "HX-Request" not in headers
        and "Sec-Purpose" not in headers  # a prefetch
        and headers.get("Sec-Fetch-Mode", "navigate") == "navigate"
        and response.get("Content-Type", "").startswith("text/html")
    )


def record_activity(user: Player, **_: object) -> None:
    """Set `last_active_at` to now, unless it is recent enough to skip the write."""
    now = timezone.now()
    fresh = timedelta(seconds=settings.BUTTONMEN_ACTIVE_SECONDS / 5)
    if user.last_active_at is None or now - user.last_active_at >= fresh:
        user.last_active_at = now
        Player.objects.filter(pk=user.pk).update(last_active_at=now)
