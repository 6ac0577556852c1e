"""The filter forms of the leaderboards and of a profile's head-to-head record."""

from collections.abc import Iterator
from datetime import date, timedelta

from django import forms
from django.db.models import Min
from django.utils import timezone

from stats.lookups.players import PlayerNameField
from stats.models import Pool, Summary


def this_month() -> date:
    """Return the first day of the current month."""
    return timezone.now().date().replace(day=1)


def _month_choices() -> Iterator[tuple[str, str]]:
    """Yield each month from this one back to that of the site's first rated game."""
    rated = Summary.objects.filter(rated=True)
    first = rated.aggregate(first=Min("finished_at"))["first"] or timezone.now()
    month = this_month()
    while month >= first.date().replace(day=1):
        yield f"{month:%Y-%m}", f"{month:%B %Y}"
        month = (month - timedelta(days=1)).replace(day=1)


class LeaderboardForm(forms.Form):
    pool = forms.ChoiceField(
        label="Ratings for",
        choices=Pool.choices,
        required=False,
        error_messages={"invalid_choice": "Choose duels or team play."},
    )
    month = forms.TypedChoiceField(
        choices=_month_choices,
        coerce=lambda month: date.fromisoformat(f"{month}-01"),
        required=False,
        error_messages={"invalid_choice": "Choose one of the months listed."},
    )
    name = PlayerNameField("Find a player")


class HeadToHeadForm(forms.Form):
    versus = PlayerNameField("Against")
