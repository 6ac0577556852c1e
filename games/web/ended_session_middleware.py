"""Middleware for requests from a page that was loaded before its session ended."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.utils.http import url_has_allowed_host_and_scheme

from games.web.access import PrivateGameNeedsLogin
from games.web.request_types import Request


class EndedSessionMiddleware:
    """Add a Signed-Out header for scripts, and redirect a posted form to sign in."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        response = self.get_response(request)
        if request.htmx and request.user.is_anonymous:
            response["Signed-Out"] = "true"  # read by request-status.js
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
    if "Location" not in response or request.user.is_authenticated:
        return False
    return response["Location"] == redirect_to_login(request.get_full_path())["Location"]


def _sign_in_and_return(request: Request) -> HttpResponse | None:
    """Redirect to sign in and then to the form's page, since its action URL may take only POST."""
    page = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(page, request.get_host()):
        return None
    messages.warning(request, "You were signed out, so that was not sent. Sign in and try again.")
    return redirect_to_login(page)
