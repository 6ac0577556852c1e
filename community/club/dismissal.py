"""Who has dismissed the announcement: a player on their row, and anyone else in a cookie."""

from django.http import HttpRequest, HttpResponse

from accounts.models import Player
from infra.rate_limits import DAY

COOKIE = "dismissed_announcement"


def has_dismissed(request: HttpRequest, number: int) -> bool:
    is_on_row = getattr(request.user, "dismissed_announcement", 0) == number
    return is_on_row or request.COOKIES.get(COOKIE) == str(number)


def dismiss(request: HttpRequest, response: HttpResponse, number: int) -> None:
    if request.user.is_authenticated:
        Player.objects.filter(pk=request.user.pk).update(dismissed_announcement=number)
    else:
        response.set_cookie(COOKIE, str(number), max_age=365 * DAY, httponly=True, samesite="Lax")
