"""The middleware that closes the site to visitors, if its settings say so."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from accounts.current_club import club
from accounts.middleware import View

# What a visitor needs to sign up or in, and what takes a token or a signed link in place of that.
ALWAYS_OPEN = (
    *("/accounts/", "/club/", "/unsubscribe/", "/api/v1/"),
    *("/manifest.webmanifest", "/offline/", "/robots.txt", "/service-worker.js"),
)


def members_only_middleware(get_response: View) -> View:
    """Send visitors and guests to sign in. It also keeps the settings fresh for templates."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_open = club().visitors_may_look or request.path.startswith(ALWAYS_OPEN)
        if is_open or request.user.is_authenticated:
            return get_response(request)
        return redirect_to_login(request.get_full_path())

    return middleware
