"""All public."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from buttonmen.formats.duel import Duel
from games.models import Button, ButtonSet
from stats.buttons import figures, records
from stats.buttons.forms import ButtonFilter, FormatFilter, MatchUpForm, PeriodFilter
from stats.buttons.names import catalogue
from stats.buttons.odds import estimate, is_rough
from stats.buttons.records import Record, Standing
from stats.strength import expected, strengths
from stats.tables import respond
from stats.tables.downloads import download, refuse_download


def _standings(form: ButtonFilter, format_name: str) -> list[Standing]:
    return records.standings(form.buttons(), format_name, form.since, form.least_games)


@require_safe
def buttons(request: HttpRequest) -> HttpResponse:
    form = ButtonFilter(request.GET)
    link_query = "" if form.format_name == Duel.name else f"?format={form.format_name}"
    table = figures.buttons_table(_standings(form, form.format_name), link_query)
    context = {"section": "buttons", "form": form, "buttons": table}
    return respond(request, "stats/buttons/list.html", context)


@require_safe
def buttons_csv(request: HttpRequest) -> HttpResponse:
    """Unless a format is named, a button has a row for each that it has played."""
    form = ButtonFilter(request.GET)
    if form.errors:
        return refuse_download(form.errors)
    formats = [form.format_name] if "format" in form.chosen else records.formats_played()
    rows = [row for name in formats for row in _standings(form, name)]
    return download(figures.buttons_table(rows), request.GET)


@require_safe
def button(request: HttpRequest, slug: str) -> HttpResponse:
    button = get_object_or_404(catalogue().select_related("set"), slug=slug)
    form = FormatFilter(request.GET)
    context = {
        "section": "buttons",
        "button": button,
        "form": form,
        "rate": records.rate_of(button, form.format_name),
        "months": figures.over_time(button, form.format_name),
    }
    if form.format_name == Duel.name:
        context |= {"splits": figures.splits(button)} | _rank(button) | figures.against_each(button)
    return respond(request, "stats/buttons/button.html", context)


def _rank(button: Button) -> dict[str, Any]:
    fitted = strengths()
    if (own := fitted.get(button.pk)) is None:
        return {}
    rank = 1 + sum(other > own for other in fitted.values())
    return {"strength": expected(own), "rank": rank, "ranked": len(fitted)}


@require_safe
def matchups(request: HttpRequest) -> HttpResponse:
    form = MatchUpForm(request.GET)
    sets = ButtonSet.objects.filter(enabled=True).values_list("slug", "name")
    context: dict[str, Any] = {"section": "matchups", "form": form, "sets": sets}
    if pair := form.pair():
        context |= _matchup(*pair)
    return respond(request, "stats/buttons/matchups.html", context)


def _matchup(button: Button, against: Button) -> dict[str, Any]:
    pair, odds = (button, against), estimate(button, against)
    met = [Record(one.name, records.head_to_head(one, other)) for one, other in (pair, pair[::-1])]
    overall = [Record(each.name, records.rate_of(each), each.slug) for each in pair]
    return {
        "pair": pair,
        "odds": odds,
        "is_rough": is_rough([button.pk, against.pk]),
        "corners": [(button, odds), (against, None if odds is None else 1 - odds)],
        "playable": Button.objects.playable().filter(pk__in=[button.pk, against.pk]).count() == 2,
        "met": figures.bars("met", "Head to head", "Button", met, empty="They have never met."),
        "overall": figures.bars("overall", "All duels", "Button", overall, figures.button_address),
    }


@require_safe
def groups(request: HttpRequest) -> HttpResponse:
    form = PeriodFilter(request.GET)
    standings = records.standings(form.buttons(), form.format_name, form.since)
    listing = reverse("stats:buttons")

    def link(key: str) -> Callable[[Record], str]:
        return lambda row: f"{listing}?{urlencode(form.chosen | {key: row.slug})}"

    sets, skills = records.by_set(standings), records.by_skill(standings)
    context = {
        "section": "groups",
        "form": form,
        "sets": figures.bars("sets", "Win rates by set", "Set", sets, link("set"), "pick"),
        "skills": figures.bars(
            "skills", "Win rates by skill", "Skill", skills, link("skill"), "pick"
        ),
    }
    return respond(request, "stats/buttons/groups.html", context)


@require_safe
def button_set(request: HttpRequest, slug: str) -> HttpResponse:
    chosen = get_object_or_404(ButtonSet, slug=slug)
    standings = records.standings(catalogue().filter(set=chosen), least=0)
    context = {
        "section": "matchups",
        "set": chosen,
        "buttons": figures.buttons_table(standings),
        "heat_map": figures.heat_map(standings),
        "is_rough": is_rough([each.pk for each in standings]),
        "left_out": sum(each.strength is not None for each in standings) > figures.WIDEST_HEAT_MAP,
    }
    return respond(request, "stats/buttons/set.html", context)
