"""The leaderboard and profile pages, which are public."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.safety.block_actions import has_blocked
from stats.lookups.players import player_or_404, profile_url
from stats.models import Pool, Rating
from stats.players import profile_tables
from stats.players.forms import HeadToHeadForm, LeaderboardForm, this_month
from stats.players.leaderboards import MAX_PLACES, all_time_table, monthly_table
from stats.search.queries import GameSearch
from stats.search.results_table import games_table
from stats.tables import render_page_or_csv

MAX_RECENT_GAMES = 10


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    """Show the leaderboards, or redirect to the profile of a player who was searched for."""
    form = LeaderboardForm(request.GET)
    form.is_valid()  # a bad filter is explained, and the good ones still apply
    if player := form.cleaned_data.get("name"):
        return redirect(profile_url(player.username))
    pool = Pool(form.cleaned_data.get("pool") or Pool.DUEL)
    context = {
        "section": "players",
        "form": form,
        "all_time": all_time_table(pool),
        "monthly": monthly_table(pool, form.cleaned_data.get("month") or this_month()),
        "places": MAX_PLACES,
        "first_rating": Rating.FIRST,
        "provisional_games": Rating.PROVISIONAL_GAMES,
    }
    only_for = {"name": [], "month": ["monthly"]}
    return render_page_or_csv(request, "stats/players/leaderboards.html", context, only_for)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    """Show a player's ratings, record and recent games."""
    player = player_or_404(name)
    ratings = list(Rating.objects.filter(player=player).order_by("pool"))
    recent, _ = GameSearch(player=player, viewer=request.user).latest(MAX_RECENT_GAMES)
    context = {
        "section": "players",
        "player": player,
        "is_blocked": request.user.is_authenticated and has_blocked(request.user, player),
        "ratings": ratings,
        "provisional_games": Rating.PROVISIONAL_GAMES,
        "histories": [profile_tables.rating_chart(rating) for rating in ratings],
        "form_guide": recent[::-1],
        "shows_private": any(found.is_private for found in recent),
        "recent": games_table("recent", "Recent games", recent),
        "record": profile_tables.format_table(
            "record", "Record", profile_tables.public_results(player), ""
        ),
        "buttons": list(profile_tables.button_tables(player)),
        **_head_to_head_context(request, player),
    }
    return render_page_or_csv(
        request, "stats/players/profile.html", context, {"versus": ["head-to-head"]}
    )


def _head_to_head_context(request: HttpRequest, player: Player) -> dict[str, Any]:
    """Return the record against the player named in the URL, or else against the viewer."""
    asked = request.GET.get("versus")
    viewer = request.user.get_username() if request.user != player else ""
    form = HeadToHeadForm({"versus": asked or viewer})
    rival = form.cleaned_data["versus"] if form.is_valid() else None
    if rival == player:
        form.add_error("versus", f"Name somebody other than {player}.")
    if rival is None or form.errors:
        return {"form": form}
    table = profile_tables.format_table(
        "head-to-head",
        f"{player} against {rival}",
        profile_tables.public_results(player).filter(opponent=rival),
        f"{player} and {rival} have yet to finish a public game for two.",
    )
    return {"form": form, "rival": rival, "head_to_head": table}
