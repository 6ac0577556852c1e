"""The page that lists a player's blocks, and takes requests to block or unblock."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.errors import AccountRefused
from accounts.models import Player
from accounts.safety import block_actions
from infra.return_address import return_address


@never_cache
@login_required
def blocked_players(request: HttpRequest) -> HttpResponse:
    """List the blocked players, or on POST block or unblock one.

    A profile's buttons post here too, and name the page to go back to in `next`.
    """
    player = cast(Player, request.user)
    if request.method != "POST":
        blocked = Player.objects.filter(pk__in=player.blocks.values("blocked"))
        context = {"blocked": blocked.order_by(Lower("username"))}
        return render(request, "accounts/blocked.html", context)
    try:
        if "unblock" in request.POST:
            other = _player_named(request.POST["unblock"])
            block_actions.unblock(player, other)
            messages.success(request, f"{other} is no longer blocked.")
        else:
            other = _player_named(request.POST.get("block", ""))
            block_actions.block(player, other)
            messages.success(request, f"{other} is blocked, and will not be told.")
    except AccountRefused as refusal:
        messages.error(request, str(refusal))
    return redirect(return_address(request, "blocked_players"))


def _player_named(name: str) -> Player:
    player = Player.objects.on_record_as(name)
    if player is None:
        raise AccountRefused("Nobody here has that name any more.")
    return player
