"""Letting a suspended player prove who they are, so that they can read why and answer.

They are not signed in. Their session only remembers the proof, for an hour.
"""

import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.sign_in.forms import CodeForm
from accounts.sign_in.second_factors import has_second_factor

PROOF_SECONDS = 3600
SESSION_KEY = "suspended_visit"


def begin(request: HttpRequest, player: Player) -> HttpResponse:
    """Record that a password or a provider has vouched for the player, and redirect them."""
    request.session.cycle_key()
    needs_code = has_second_factor(player)
    request.session[SESSION_KEY] = {
        "player": player.pk,
        "password_hash": player.get_session_auth_hash(),
        "expires_at": time.time() + PROOF_SECONDS,
        "needs_code": needs_code,
    }
    return redirect("suspended_code" if needs_code else "moderation:standing")


def end(request: HttpRequest) -> None:
    request.session.pop(SESSION_KEY, None)


def suspended_player(request: HttpRequest, *, needs_code: bool = False) -> Player | None:
    """Return the suspended player who has proved who they are in this browser, or None.

    With `needs_code`, return instead one who has yet to give their second factor.
    """
    proof = request.session.get(SESSION_KEY)
    if not proof or proof["expires_at"] < time.time() or proof["needs_code"] != needs_code:
        return None
    player = Player.objects.filter(pk=proof["player"], is_active=False, is_deleted=False).first()
    if player and constant_time_compare(player.get_session_auth_hash(), proof["password_hash"]):
        return player
    return None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def ask_for_code(request: HttpRequest) -> HttpResponse:
    """Say that the account is suspended, and ask for a second factor before saying why."""
    if (player := suspended_player(request, needs_code=True)) is None:
        return redirect("moderation:standing")
    form = CodeForm(request.POST if request.method == "POST" else None, user=player)
    if form.is_valid():
        request.session[SESSION_KEY] |= {"needs_code": False}
        return redirect("moderation:standing")
    return render(request, "account/account_inactive.html", {"form": form})
