"""The button statistics pages, which are all public."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from buttonmen.formats.duel import Duel
from games.models import Button, ButtonSet
from games.web.picker.set_field import has_too_many_sets
from stats.buttons import queries, tables_and_charts
from stats.buttons.forms import ButtonFilter, FormatFilter, MatchUpForm, PeriodFilter
from stats.buttons.matchup_odds import estimate_chance, has_few_games
from stats.buttons.queries import ButtonStats, NamedRate
from stats.lookups.buttons import catalogue_buttons
from stats.strengths.estimates import fitted_strengths, win_chance
from stats.tables import render_page_or_csv
from stats.tables.csv_downloads import csv_response, refuse_download


def _filtered_stats(form: ButtonFilter, format_name: str) -> list[ButtonStats]:
    return queries.button_stats(form.buttons(), format_name, form.since, form.min_game_count)


@require_safe
def buttons(request: HttpRequest) -> HttpResponse:
    """Show the filtered table of every button's win rate."""
    form = ButtonFilter(request.GET)
    link_query = "" if form.format_name == Duel.name else f"?format={form.format_name}"
    table = tables_and_charts.buttons_table(_filtered_stats(form, form.format_name), link_query)
    context = {"section": "buttons", "form": form, "buttons": table}
    return render_page_or_csv(request, "stats/buttons/list.html", context)


@require_safe
def buttons_csv(request: HttpRequest) -> HttpResponse:
    """Download that table. Unless a format is named, a button has a row for each one played."""
    form = ButtonFilter(request.GET)
    if form.errors:
        return refuse_download(form.errors)
    formats = [form.format_name] if "format" in form.chosen else queries.formats_played()
    rows = [row for name in formats for row in _filtered_stats(form, name)]
    return csv_response(tables_and_charts.buttons_table(rows), request.GET)


@require_safe
def button(request: HttpRequest, slug: str) -> HttpResponse:
    """Show one button's win rate, history and, for duels, its opponents."""
    button = get_object_or_404(catalogue_buttons().select_related("set"), slug=slug)
    form = FormatFilter(request.GET)
    context = {
        "section": "buttons",
        "button": button,
        "form": form,
        "rate": queries.rate_of(button, form.format_name),
        "months": tables_and_charts.monthly_chart(button, form.format_name),
    }
    if form.format_name == Duel.name:
        context |= (
            {"splits": tables_and_charts.round_charts(button)}
            | _rank_context(button)
            | tables_and_charts.opponent_figures(button)
        )
    return render_page_or_csv(request, "stats/buttons/button.html", context)


def _rank_context(button: Button) -> dict[str, Any]:
    """Return the template context for a button's strength and rank, if it has been fitted."""
    fitted = fitted_strengths()
    if (own := fitted.get(button.pk)) is None:
        return {}
    rank = 1 + sum(other > own for other in fitted.values())
    return {"strength": win_chance(own), "rank": rank, "ranked": len(fitted)}


@require_safe
def matchups(request: HttpRequest) -> HttpResponse:
    """Show the odds and the head-to-head record of two buttons."""
    form = MatchUpForm(request.GET)
    sets = ButtonSet.objects.filter(enabled=True).values_list("slug", "name")
    context: dict[str, Any] = {"section": "matchups", "form": form}
    context["sets"] = [] if has_too_many_sets() else sets
    if pair := form.pair():
        context |= _matchup_context(*pair)
    return render_page_or_csv(request, "stats/buttons/matchups.html", context)


def _matchup_context(button: Button, against: Button) -> dict[str, Any]:
    """Return the template context for two buttons' odds, head-to-head and overall rates."""
    pair, odds = (button, against), estimate_chance(button, against)
    met = [
        NamedRate(one.name, queries.head_to_head(one, other)) for one, other in (pair, pair[::-1])
    ]
    overall = [NamedRate(each.name, queries.rate_of(each), each.slug) for each in pair]
    return {
        "pair": pair,
        "odds": odds,
        "is_rough": has_few_games([button.pk, against.pk]),
        "corners": [(button, odds), (against, None if odds is None else 1 - odds)],
        "playable": Button.objects.playable().filter(pk__in=[button.pk, against.pk]).count() == 2,
        "met": tables_and_charts.win_rate_chart(
            "met", "Head to head", "Button", met, empty="They have never met."
        ),
        "overall": tables_and_charts.win_rate_chart(
            "overall", "All duels", "Button", overall, tables_and_charts.button_url
        ),
    }


@require_safe
def sets_and_skills(request: HttpRequest) -> HttpResponse:
    """Show win rates summed by set and by skill."""
    form = PeriodFilter(request.GET)
    rows = queries.button_stats(form.buttons(), form.format_name, form.since)
    listing = reverse("stats:buttons")

    def link(key: str) -> Callable[[NamedRate], str]:
        return lambda row: f"{listing}?{urlencode(form.chosen | {key: row.slug})}"

    sets, skills = queries.rates_by_set(rows), queries.rates_by_skill(rows)
    context = {
        "section": "groups",
        "form": form,
        "sets": tables_and_charts.win_rate_chart(
            "sets", "Win rates by set", "Set", sets, link("set"), "pick"
        ),
        "skills": tables_and_charts.win_rate_chart(
            "skills", "Win rates by skill", "Skill", skills, link("skill"), "pick"
        ),
    }
    return render_page_or_csv(request, "stats/buttons/sets_and_skills.html", context)


@require_safe
def button_set(request: HttpRequest, slug: str) -> HttpResponse:
    """Show a set's buttons, and the heat map of their match-ups."""
    chosen = get_object_or_404(ButtonSet, slug=slug)
    rows = queries.button_stats(catalogue_buttons().filter(set=chosen), min_games=0)
    context = {
        "section": "matchups",
        "set": chosen,
        "buttons": tables_and_charts.buttons_table(rows),
        "heat_map": tables_and_charts.heat_map(rows),
        "is_rough": has_few_games([each.pk for each in rows]),
        "left_out": sum(each.strength is not None for each in rows)
        > tables_and_charts.MAX_HEAT_MAP_BUTTONS,
    }
    return render_page_or_csv(request, "stats/buttons/set.html", context)
