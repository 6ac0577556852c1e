"""The page that tells a guest what an account adds, and lets them sign out for good."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import guest_departures
from accounts.guests import allow_guests, guest_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@allow_guests
def guest_page(request: HttpRequest) -> HttpResponse:
    """Show a guest their choices. On POST, erase the guest, whom nobody could sign in as again."""
    guest = guest_of(request)
    if guest is None:
        return redirect("home")
    if request.method != "POST":
        return render(request, "accounts/guest.html")
    guest_departures.clear_guest(guest)
    logout(request)
    messages.info(request, "You are signed out, and your guest games are cleared.")
    return redirect("home")
