"""Buttons' records, read from the running totals."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum

from buttonmen.formats.duel import Duel
from games.models import Button
from games.models.buttons import ButtonQuerySet
from games.rules.topics import SKILL_BY_SLUG
from stats.models import ButtonMonth, ButtonTotal, InitiativeTotal, MatchUpTotal, SizeTotal
from stats.rates import Rate
from stats.strength import expected, strengths


class Standing(NamedTuple):
    pk: int
    name: str
    slug: str
    set_name: str
    set_slug: str
    skill_names: str
    format: str
    rate: Rate
    popularity: float
    strength: float | None  # as its chance against an average button


class Record(NamedTuple):
    """A rate, and what it is the rate of."""

    name: Any
    rate: Rate
    slug: str = ""


def rates(format_name: str, since: date | None = None) -> dict[int, Rate]:
    """By button."""
    totals: QuerySet[Any] = (
        ButtonMonth.objects.filter(month__gte=since) if since else ButtonTotal.objects.all()
    )
    sums = (
        totals.filter(format=format_name).values_list("button").annotate(Sum("wins"), Sum("games"))
    )
    return {button: Rate(wins, games) for button, wins, games in sums}


def standings(
    buttons: ButtonQuerySet, format_name: str = Duel.name, since: date | None = None, least: int = 1
) -> list[Standing]:
    by_button = rates(format_name, since)
    picks = sum(rate.games for rate in by_button.values()) or 1
    fitted = strengths() if format_name == Duel.name else {}
    found = []
    for facts in buttons.values_list("pk", "name", "slug", "set__name", "set__slug", "skill_names"):
        pk = facts[0]
        rate = by_button.get(pk, Rate())
        if rate.games >= least:
            strength = expected(fitted[pk]) if pk in fitted else None
            found.append(Standing(*facts, format_name, rate, rate.games / picks, strength))
    return found


def formats_played() -> list[str]:
    return list(ButtonTotal.objects.order_by("format").values_list("format", flat=True).distinct())


def by_set(buttons: Iterable[Standing]) -> list[Record]:
    return _added_up(Record(each.set_name, each.rate, each.set_slug) for each in buttons)


def by_skill(buttons: Iterable[Standing]) -> list[Record]:
    slugs = {skill.name: slug for slug, skill in SKILL_BY_SLUG.items()}
    return _added_up(
        Record(name, each.rate, slugs[name])
        for each in buttons
        for name in each.skill_names.split("|")
        if name in slugs
    )


def _added_up(records: Iterable[Record]) -> list[Record]:
    """Of picks, since both sides of a game can be in one group. The highest rate first."""
    sums: dict[tuple[str, str], Rate] = defaultdict(Rate)
    for name, rate, slug in records:
        sums[name, slug] = sums[name, slug].plus(rate)
    added = [Record(name, rate, slug) for (name, slug), rate in sums.items()]
    return sorted(added, key=lambda record: record.rate.highest_first())


def rate_of(button: Button, format_name: str = Duel.name) -> Rate:
    totals = ButtonTotal.objects.filter(button=button, format=format_name)
    return Rate(*totals.values_list("wins", "games").first() or ())


def head_to_head(button: Button, against: Button) -> Rate:
    totals = MatchUpTotal.objects.filter(button=button, opposing_button=against)
    return Rate(*totals.values_list("wins", "games").first() or ())


def meetings(button_ids: list[int]) -> dict[tuple[int, int], Rate]:
    totals = MatchUpTotal.objects.filter(button__in=button_ids, opposing_button__in=button_ids)
    rows = totals.values_list("button", "opposing_button", "wins", "games")
    return {(button, against): Rate(wins, games) for button, against, wins, games in rows}


def opponents(button: Button) -> list[Record]:
    totals = MatchUpTotal.objects.filter(button=button).order_by("opposing_button__folded_name")
    rows = totals.values_list("opposing_button__name", "opposing_button__slug", "wins", "games")
    return [Record(name, Rate(wins, games), slug) for name, slug, wins, games in rows]


def months(button: Button, format_name: str) -> list[Record]:
    totals = ButtonMonth.objects.filter(button=button, format=format_name).order_by("month")
    rows = totals.values_list("month", "wins", "games")
    return [Record(month, Rate(wins, games)) for month, wins, games in rows]


def initiative(button: Button) -> list[Record]:
    """Of rounds, not games."""
    return [
        Record("Going first" if each.initiative else "Going second", Rate(each.wins, each.rounds))
        for each in InitiativeTotal.objects.filter(button=button).order_by("-initiative")
    ]


def sizes(button: Button) -> dict[str, list[Record]]:
    """Of rounds, for each swing letter or option die."""
    by_die = defaultdict(list)
    for each in SizeTotal.objects.filter(button=button).order_by("die", "size"):
        by_die[each.die].append(Record(f"d{each.size}", Rate(each.wins, each.rounds)))
    return by_die
