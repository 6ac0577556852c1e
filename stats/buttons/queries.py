"""Read buttons' win rates from the running totals."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum

from buttonmen.formats.duel import Duel
from games.models import Button
from games.models.buttons import ButtonQuerySet
from games.web.rules.topics import SKILL_BY_SLUG
from stats.models import ButtonMonth, ButtonTotal, InitiativeTotal, MatchUpTotal, SizeTotal
from stats.strengths.estimates import fitted_strengths, win_chance
from stats.win_rate import WinRate


class ButtonStats(NamedTuple):
    """One button's win rate, popularity and strength in one format."""

    pk: int
    name: str
    slug: str
    set_name: str
    set_slug: str
    skill_names: str
    format: str
    rate: WinRate
    popularity: float
    strength: float | None  # as its chance against an average button


class NamedRate(NamedTuple):
    """A win rate, labelled with what it belongs to: a button, set, skill, month or die size."""

    name: Any
    rate: WinRate
    slug: str = ""


def rates_by_button(format_name: str, since: date | None = None) -> dict[int, WinRate]:
    """Return each button's win rate in the format, by its id."""
    totals: QuerySet[Any] = (
        ButtonMonth.objects.filter(month__gte=since) if since else ButtonTotal.objects.all()
    )
    sums = (
        totals.filter(format=format_name).values_list("button").annotate(Sum("wins"), Sum("games"))
    )
    return {button: WinRate(wins, games) for button, wins, games in sums}


def button_stats(
    buttons: ButtonQuerySet,
    format_name: str = Duel.name,
    since: date | None = None,
    min_games: int = 1,
) -> list[ButtonStats]:
    """Return the statistics of those buttons that have at least `min_games` games."""
    by_button = rates_by_button(format_name, since)
    picks = sum(rate.games for rate in by_button.values()) or 1
    fitted = fitted_strengths() if format_name == Duel.name else {}
    found = []
    for facts in buttons.values_list("pk", "name", "slug", "set__name", "set__slug", "skill_names"):
        pk = facts[0]
        rate = by_button.get(pk, WinRate())
        if rate.games >= min_games:
            strength = win_chance(fitted[pk]) if pk in fitted else None
            found.append(ButtonStats(*facts, format_name, rate, rate.games / picks, strength))
    return found


def formats_played() -> list[str]:
    return list(ButtonTotal.objects.order_by("format").values_list("format", flat=True).distinct())


def rates_by_set(buttons: Iterable[ButtonStats]) -> list[NamedRate]:
    return _sum_by_name(NamedRate(each.set_name, each.rate, each.set_slug) for each in buttons)


def rates_by_skill(buttons: Iterable[ButtonStats]) -> list[NamedRate]:
    slugs = {skill.name: slug for slug, skill in SKILL_BY_SLUG.items()}
    return _sum_by_name(
        NamedRate(name, each.rate, slugs[name])
        for each in buttons
        for name in each.skill_names.split("|")
        if name in slugs
    )


def _sum_by_name(records: Iterable[NamedRate]) -> list[NamedRate]:
    """Sum the rates that share a name, highest first.

    The sums count picks and not games, since both buttons of a game can be in one group.
    """
    sums: dict[tuple[str, str], WinRate] = defaultdict(WinRate)
    for name, rate, slug in records:
        sums[name, slug] = sums[name, slug].plus(rate)
    added = [NamedRate(name, rate, slug) for (name, slug), rate in sums.items()]
    return sorted(added, key=lambda record: record.rate.highest_first())


def rate_of(button: Button, format_name: str = Duel.name) -> WinRate:
    totals = ButtonTotal.objects.filter(button=button, format=format_name)
    return WinRate(*totals.values_list("wins", "games").first() or ())


def head_to_head(button: Button, against: Button) -> WinRate:
    totals = MatchUpTotal.objects.filter(button=button, opposing_button=against)
    return WinRate(*totals.values_list("wins", "games").first() or ())


def head_to_head_rates(button_ids: list[int]) -> dict[tuple[int, int], WinRate]:
    """Return the win rate of each pair of these buttons that has met, by their ids."""
    totals = MatchUpTotal.objects.filter(button__in=button_ids, opposing_button__in=button_ids)
    rows = totals.values_list("button", "opposing_button", "wins", "games")
    return {(button, against): WinRate(wins, games) for button, against, wins, games in rows}


def rates_by_opponent(button: Button) -> list[NamedRate]:
    totals = MatchUpTotal.objects.filter(button=button).order_by("opposing_button__folded_name")
    rows = totals.values_list("opposing_button__name", "opposing_button__slug", "wins", "games")
    return [NamedRate(name, WinRate(wins, games), slug) for name, slug, wins, games in rows]


def rates_by_month(button: Button, format_name: str) -> list[NamedRate]:
    totals = ButtonMonth.objects.filter(button=button, format=format_name).order_by("month")
    rows = totals.values_list("month", "wins", "games")
    return [NamedRate(month, WinRate(wins, games)) for month, wins, games in rows]


def rates_by_initiative(button: Button) -> list[NamedRate]:
    """Return the button's rates of rounds won when going first and going second."""
    return [
        NamedRate(
            "Going first" if each.initiative else "Going second", WinRate(each.wins, each.rounds)
        )
        for each in InitiativeTotal.objects.filter(button=button).order_by("-initiative")
    ]


def rates_by_size(button: Button) -> dict[str, list[NamedRate]]:
    """Return the button's rate of rounds won at each size, by swing letter or option die."""
    by_die = defaultdict(list)
    for each in SizeTotal.objects.filter(button=button).order_by("die", "size"):
        by_die[each.die].append(NamedRate(f"d{each.size}", WinRate(each.wins, each.rounds)))
    return by_die
