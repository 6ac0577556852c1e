"""Making a guest and signing them in, within the limit on each network."""

import secrets
from datetime import timedelta

from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.client_network import client_network
from accounts.current_club import club
from accounts.errors import AccountRefused
from accounts.guests.access import guest_of
from accounts.models import GUEST_NAME, GuestArrival, Player
from infra.named_locks import locked_transaction
from infra.rate_limits import DAY, RateLimit

# A school or a convention may share one address.
GUESTS_PER_NETWORK = RateLimit(1000, DAY)
# A browser that asks again within this time has not yet had the answer with its session cookie.
REPEAT_WINDOW = timedelta(seconds=30)


def player_or_new_guest(request: HttpRequest) -> Player:
    """Return the signed-in player or guest, or make a guest and sign them in.

    Call it only for a POST that has passed the CSRF check, which a client without cookies cannot.
    Raises AccountRefused if guests are switched off, or the network has made too many.
    """
    if request.method != "POST":
        raise ValueError("Only a POST may make a guest.")
    if guest := guest_of(request):
        request.user = guest
    if request.user.is_authenticated:
        return request.user
    if not club().takes_guests:
        raise AccountRefused("You need an account to play on this site. Sign up, or sign in.")
    get_token(request)
    csrf_secret = request.META["CSRF_COOKIE"]
    guest = _find_or_create(_digest(client_network(request)), _digest(csrf_secret))
    login(request, guest)
    # Signing in replaces the secret, which would break a second tap and the forms in other tabs.
    request.META["CSRF_COOKIE"] = csrf_secret
    return guest


def _find_or_create(network: str, browser: str) -> Player:
    """Return the guest that this browser has just made, or a new one."""
    arrivals = GuestArrival.objects.filter(network=network)
    with locked_transaction(f"guests:{network}"):
        just_now = arrivals.filter(browser=browser, arrived_at__gt=timezone.now() - REPEAT_WINDOW)
        guests = Player.objects.filter(is_guest=True, is_active=True)
        if guest := guests.filter(pk__in=just_now.values("guest")).first():
            return guest
        if GUESTS_PER_NETWORK.wait_for_rows(arrivals, "arrived_at"):
            raise AccountRefused(
                "Too many guests have come from your network today. Sign up to play now."
            )
        guest = _create_with_unused_name()
        GuestArrival.objects.create(guest=guest, network=network, browser=browser)
        return guest


def _create_with_unused_name() -> Player:
    while True:
        # All have six digits, so that no guest's name is the start of another's.
        name = GUEST_NAME.format(100_000 + secrets.randbelow(900_000))
        traits = {"is_guest": True, "password": make_password(None)}
        guest, is_new = Player.objects.get_or_create(username=name, defaults=traits)
        if is_new:
            return guest


def _digest(text: str) -> str:
    return salted_hmac("guest arrival", text, algorithm="sha256").hexdigest()
