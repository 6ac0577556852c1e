"""Making staff use the site's sign-in page, and a second factor if the operator requires one."""

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import MiddlewareNotUsed, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts.middleware import View
from accounts.sign_in.second_factors import lacks_required_factor


def admin_login(request: HttpRequest) -> HttpResponse:
    """Redirect to the site's sign-in, as the admin's own form would ask for no second factor."""
    next_url = get_next_redirect_url(request) or reverse("admin:index")
    if not request.user.is_authenticated:
        return redirect_to_login(next_url)
    if not request.user.is_staff:
        raise PermissionDenied
    return redirect("admin:index")


def require_second_factor(get_response: View) -> View:
    """Confine staff with no second factor to the account pages (middleware).

    Closing the admin alone is not enough, since staff have powers outside it.
    """
    if not settings.BUTTONMEN_STAFF_SECOND_FACTOR:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        player = request.user
        is_open = request.path.startswith("/accounts/") or not player.is_authenticated
        if is_open or not lacks_required_factor(player):  # type: ignore[arg-type]
            return get_response(request)
        if "HX-Request" in request.headers:
            return HttpResponseClientRedirect(reverse("mfa_index"))
        return redirect("mfa_index")

    return middleware
