"""Making reports, and which of them a member of staff sees."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.errors import AccountRefused
from accounts.models import Player, Report

MOST_A_DAY = 10


@transaction.atomic
def make_report(
    reporter: Player, reported: Player, reason: str, text: str, game: int | None, chat: str
) -> Report:
    """A repeat of the same request gives the report already made."""
    if reported == reporter:
        raise AccountRefused("You cannot report yourself.")
    if reported.is_computer:
        raise AccountRefused("The computer cannot be reported.")
    Player.objects.select_for_update(no_key=True).get(pk=reporter.pk)  # so the count holds
    recent = reporter.reports.filter(made_at__gt=timezone.now() - timedelta(days=1))
    complaint = {"reported": reported, "reason": reason, "text": text, "game": game, "chat": chat}
    if made := recent.filter(handled_at=None, **complaint).first():
        return made
    if settings.BUTTONMEN_RATE_LIMITS and recent.count() >= MOST_A_DAY:
        raise AccountRefused(
            f"You have made {MOST_A_DAY} reports in a day, which is the limit. Try again tomorrow."
        )
    return reporter.reports.create(**complaint)


def reports_for(staff: Player) -> QuerySet[Report]:
    """Staff play too, and are not shown who has complained of them."""
    return Report.objects.exclude(reported=staff)


def mark_handled(reports: QuerySet[Report]) -> int:
    return reports.filter(handled_at=None).update(handled_at=timezone.now())
