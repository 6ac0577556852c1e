"""Limits that stop an organiser or staff from favouring themselves in a tournament they play in."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from buttonmen.english import listed_briefly
from games.errors import Refused
from games.play.deadlines import DAY
from tournaments.models import Entry, Tournament

PRESENCE_TIMEOUT = timedelta(minutes=15)  # after a player's last action on the site
MAX_ABSENTEES_NAMED = 10


def is_competing(tournament: Tournament, entry: Entry | None) -> bool:
    """Return True if the tournament has started and this entry can still win it."""
    return tournament.is_running and entry is not None and entry.is_playing


def check_not_competing(tournament: Tournament, entry: Entry | None, action_phrase: str) -> None:
    if is_competing(tournament, entry):
        raise Refused(
            f"You are still playing in this tournament, so you cannot {action_phrase}. "
            "Withdraw first, or leave it to the site's staff."
        )


def place_last(entry: Entry | None) -> None:
    """Rank somebody who has left below everyone, so that removing a rival cannot lift them.

    A player who was knocked out keeps their place, which no later removal can improve.
    """
    if entry and entry.seed and entry.status != Entry.Status.KNOCKED_OUT:
        entry.ranks_last = True
        entry.save(update_fields=["ranks_last"])


def early_start_risk(tournament: Tournament, entry: Entry | None) -> str:
    """Return how a start now could cost entrants their first game, or "" if it could not.

    It matters only if the organiser, whose entry this is, plays and so could win by forfeit.
    """
    if entry is None or not entry.is_playing:
        return ""
    if tournament.move_time < DAY:
        return "" if tournament.is_due else "with so short a clock"
    first_deadline = timezone.now() + tournament.move_time
    if tournament.starts_at and first_deadline < tournament.starts_at + DAY:
        return "this long before its set time"
    return ""


def why_not_start(tournament: Tournament, entry: Entry | None) -> str:
    """Return why the organiser, whose entry this is, may not start it now, or "" if they may."""
    if not (risk := early_start_risk(tournament, entry)):
        return ""
    span = max(PRESENCE_TIMEOUT, timedelta(seconds=settings.BUTTONMEN_ACTIVE_SECONDS))
    others = tournament.entries.playing().exclude(player=tournament.organiser_id).order_by("pk")
    away = others.exclude(player__last_active_at__gte=timezone.now() - span)
    if names := list(away.values_list("player__username", flat=True)):
        return (
            f"You are playing, so you can start it {risk} only while everyone is here. "
            f"{listed_briefly(names, MAX_ABSENTEES_NAMED)} must open a page of the site first. "
            "You can also remove whoever is away, or leave the tournament yourself."
        )
    return ""
