"""Middleware for requests that lack an account: their session has ended, or is a guest's."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from accounts.guests import guest_of
from games.web.access import PrivateGameNeedsLogin
from games.web.request_types import Request


class EndedSessionMiddleware:
    """Add a Signed-Out header for scripts, and redirect a form to sign in, a guest to sign up."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        response = self.get_response(request)
        if request.htmx and request.user.is_anonymous and not guest_of(request):
            response["Signed-Out"] = "true"  # read by request-status.js
        elif _redirects_to_sign_in(request, response) and guest_of(request):
            return _invite_to_sign_up(request)
        elif _is_plain_form_post(request) and _demands_sign_in(request, response):
            return _sign_in_and_return(request) or response
        return response

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, PrivateGameNeedsLogin) and _is_plain_form_post(request):
            return _sign_in_and_return(request)
        return None


def _is_plain_form_post(request: Request) -> bool:
    return request.method == "POST" and not request.htmx


def _demands_sign_in(request: Request, response: HttpResponse) -> bool:
    """Return True if `login_required` turned the request away."""
    return _redirects_to_sign_in(request, response) and not request.user.is_authenticated


def _redirects_to_sign_in(request: Request, response: HttpResponse) -> bool:
    location = response.get("Location")
    return bool(location) and location == redirect_to_login(request.get_full_path())["Location"]


def _invite_to_sign_up(request: Request) -> HttpResponse:
    """Redirect a guest to sign up, and then to the page that they wanted or were on."""
    is_page = request.method != "POST" and not request.htmx
    page = request.get_full_path() if is_page else _referring_page(request) or "/"
    messages.info(request, "That needs an account. Sign up, and you keep your games and lessons.")
    url = reverse("account_signup", query={"next": page})
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def _referring_page(request: Request) -> str | None:
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else None


def _sign_in_and_return(request: Request) -> HttpResponse | None:
    """Redirect to sign in and then to the form's page, since its action URL may take only POST."""
    if not (page := _referring_page(request)):
        return None
    messages.warning(request, "You were signed out, so that was not sent. Sign in and try again.")
    return redirect_to_login(page)
