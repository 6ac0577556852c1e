"""Leaderboards and profiles. They are public."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.safety.blocks import has_blocked
from stats.models import Pool, Rating
from stats.players import records
from stats.players.forms import LeaderboardForm, RivalForm, this_month
from stats.players.leaderboards import PLACES, all_time, monthly
from stats.players.names import player_or_404, profile_address
from stats.search.finding import Search
from stats.search.listing import games_table
from stats.tables import respond

RECENT_GAMES = 10


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    form = LeaderboardForm(request.GET)
    form.is_valid()  # a bad filter is explained, and the good ones still apply
    if player := form.cleaned_data.get("name"):
        return redirect(profile_address(player.username))
    pool = Pool(form.cleaned_data.get("pool") or Pool.DUEL)
    context = {
        "section": "players",
        "form": form,
        "all_time": all_time(pool),
        "monthly": monthly(pool, form.cleaned_data.get("month") or this_month()),
        "places": PLACES,
        "first_rating": Rating.FIRST,
        "provisional_games": Rating.PROVISIONAL_GAMES,
    }
    only_for = {"name": [], "month": ["monthly"]}
    return respond(request, "stats/players/leaderboards.html", context, only_for)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = player_or_404(name)
    ratings = list(Rating.objects.filter(player=player).order_by("pool"))
    recent, _ = Search(player=player, viewer=request.user).latest(RECENT_GAMES)
    context = {
        "section": "players",
        "player": player,
        "is_blocked": request.user.is_authenticated and has_blocked(request.user, player),
        "ratings": ratings,
        "provisional_games": Rating.PROVISIONAL_GAMES,
        "histories": [records.history(rating) for rating in ratings],
        "form_guide": recent[::-1],
        "shows_private": any(found.is_private for found in recent),
        "recent": games_table("recent", "Recent games", recent),
        "record": records.by_format("record", "Record", records.results_of(player), ""),
        "buttons": list(records.by_button(player)),
        **_head_to_head(request, player),
    }
    return respond(request, "stats/players/profile.html", context, {"versus": ["head-to-head"]})


def _head_to_head(request: HttpRequest, player: Player) -> dict[str, Any]:
    """Against the player asked for, or else against whoever is looking."""
    asked = request.GET.get("versus")
    viewer = request.user.get_username() if request.user != player else ""
    form = RivalForm({"versus": asked or viewer})
    rival = form.cleaned_data["versus"] if form.is_valid() else None
    if rival == player:
        form.add_error("versus", f"Name somebody other than {player}.")
    if rival is None or form.errors:
        return {"form": form}
    table = records.by_format(
        "head-to-head",
        f"{player} against {rival}",
        records.results_of(player).filter(opponent=rival),
        f"{player} and {rival} have yet to finish a public game for two.",
    )
    return {"form": form, "rival": rival, "head_to_head": table}
