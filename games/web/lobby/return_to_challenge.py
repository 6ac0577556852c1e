"""Return a visitor to the challenge link that they opened, after they sign up or sign in."""

import re
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from allauth.account.models import EmailConfirmation
from django.core.validators import slug_re
from django.http import HttpRequest, HttpResponse

from accounts.sign_in.adapters import SignInAdapter
from games.models import Game

COOKIE = "challenge"


def remember_challenge(response: HttpResponse, key: str) -> None:
    """Store the challenge link's key in a cookie, for a day."""
    response.set_cookie(COOKIE, key, max_age=timedelta(days=1), httponly=True, samesite="Lax")


def _remembered_link(request: HttpRequest) -> str | None:
    """Return the link in the visitor's cookie, if its game still has an open seat."""
    key = request.COOKIES.get(COOKIE, "")
    if not slug_re.match(key):
        return None
    game = Game.objects.with_open_seat().filter(link_key=key).first()
    return game.link if game else None


class ChallengeAdapter(SignInAdapter):
    """The allauth adapter, extended to redirect to the remembered challenge link."""

    def post_login(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        has_chosen_game = re.fullmatch(r"/games/\d+/", kwargs.get("redirect_url") or "")
        if not has_chosen_game and (link := _remembered_link(request)):
            kwargs["redirect_url"] = link
        response = super().post_login(request, *args, **kwargs)
        if COOKIE in request.COOKIES:
            response.delete_cookie(COOKIE, samesite="Lax")
        return response

    def get_email_confirmation_url(
        self, request: HttpRequest, emailconfirmation: EmailConfirmation
    ) -> str:
        """Add the challenge link as `next`, since the mail may be opened in another browser."""
        url = super().get_email_confirmation_url(request, emailconfirmation)
        link = _remembered_link(request)
        return f"{url}?{urlencode({'next': link})}" if link else url
