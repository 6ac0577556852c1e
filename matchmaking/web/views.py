"""Views that ask for an opponent, show the wait, cancel it, and redraw the banner."""

from typing import cast
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.errors import Refused
from games.web.request_types import PlayerRequest, Request
from matchmaking import actions, presence, queries
from matchmaking.paces import IDLE_AFTER, Pace
from matchmaking.web.banner import banner_context

BAD_FORM = "Choose a live or a daily game."


class PaceForm(forms.Form):
    pace = forms.TypedChoiceField(choices=Pace.choices, coerce=Pace)
    last_seen = forms.IntegerField(required=False, min_value=0)


class BannerForm(forms.Form):
    page = forms.CharField(required=False)
    drawn_at = forms.FloatField()


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def find(request: Request) -> HttpResponse:
    """Show the player's requests, or with a POST make one.

    The page loads itself again with `?refresh`, which leads to a live game once it is matched.
    """
    if request.method == "POST":
        return _ask(cast(PlayerRequest, request))
    viewer, is_refresh = request.user, "refresh" in request.GET
    live = queries.requests_of(viewer).get(Pace.LIVE) if viewer.is_authenticated else None
    if live and is_refresh and live.new_game:
        return redirect(live.new_game)
    is_waiting = bool(live and live.is_standing)
    # Without JavaScript it refreshes by itself, which looks like activity but soon proves nothing.
    if live and is_waiting and not (is_refresh and live.created_at < timezone.now() - IDLE_AFTER):
        presence.mark_present(live.player)
    context = {
        "is_waiting_live": is_waiting,
        "has_lapsed": live and live.has_lapsed and is_refresh,
        "token": uuid4().hex,
    }
    return render(request, "matchmaking/find.html", context)


@login_required
def _ask(request: PlayerRequest) -> HttpResponse:
    """Ask for an opponent at the posted pace, and redirect to the game or to the wait."""
    form = PaceForm(request.POST)
    try:
        if not form.is_valid():
            raise Refused(BAD_FORM)
        pace, last_seen = form.cleaned_data["pace"], form.cleaned_data["last_seen"] or 0
        game, is_repeat = actions.find_opponent(request.user, pace, last_seen)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("matchmaking:find")
    if game and is_repeat:
        messages.info(request, "You already asked, and this is your game.", extra_tags="passing")
    return redirect(game or reverse("matchmaking:find"))


@require_POST
@login_required
def cancel(request: PlayerRequest) -> HttpResponse:
    """Cancel the player's request at the posted pace, or lead to its game if that is too late."""
    form = PaceForm(request.POST)
    if not form.is_valid():
        messages.error(request, BAD_FORM)
        return redirect("matchmaking:find")
    pace = form.cleaned_data["pace"]
    if game := actions.cancel(request.user, pace):
        messages.warning(request, "It was too late to cancel: you had been matched in this game.")
        return redirect(game)
    messages.success(request, f"You are no longer waiting for a {pace} game.")
    return redirect("home")


@require_safe
@never_cache
@login_required
def banner(request: PlayerRequest) -> HttpResponse:
    """Render the banner again, for a page that is already open."""
    form = BannerForm(request.GET)
    if not form.is_valid():
        return HttpResponseBadRequest("`drawn_at` must be a Unix time, and `page` a path.")
    page, drawn_at = form.cleaned_data["page"], form.cleaned_data["drawn_at"]
    context = banner_context(queries.requests_of(request.user), page, drawn_at)
    return render(request, "matchmaking/_banner_news.html", context)
