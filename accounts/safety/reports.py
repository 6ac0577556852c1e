"""Reporting a player to the staff, and listing, handling and expiring those reports."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.errors import AccountRefused
from accounts.models import Player, Report
from accounts.safety import address_marks
from infra.rate_limits import DAY, RateLimit

MAX_REPORTS_PER_DAY = 10
RETENTION_PERIOD = timedelta(days=90)  # once it is handled, if either account is deleted


@transaction.atomic
def make_report(
    reporter: Player, reported: Player, reason: str, text: str, game: int | None, chat: str
) -> Report:
    """Create a report, or raise AccountRefused. A repeated request returns the first report."""
    if reported == reporter:
        raise AccountRefused("You cannot report yourself.")
    if reported.is_computer:
        raise AccountRefused("The computer cannot be reported.")
    Player.objects.select_for_update(no_key=True).get(pk=reporter.pk)  # so the count holds
    limit = RateLimit(MAX_REPORTS_PER_DAY, DAY)
    recent = limit.recent(reporter.reports.all(), "made_at")
    complaint = {"reported": reported, "reason": reason, "text": text, "game": game, "chat": chat}
    if made := recent.filter(handled_at=None, **complaint).first():
        return made
    if limit.wait_for_rows(reporter.reports.all(), "made_at"):
        raise AccountRefused(
            f"You have made {MAX_REPORTS_PER_DAY} reports in a day, which is the limit. "
            "Try again tomorrow."
        )
    report = reporter.reports.create(reported_name=reported.username, **complaint)
    address_marks.mark_address(reported)
    return report


def reports_visible_to(staff: Player) -> QuerySet[Report]:
    """Return all reports but those about this staff member, who may not see who reported them."""
    return Report.objects.exclude(reported=staff)


@transaction.atomic
def mark_handled(reports: QuerySet[Report]) -> int:
    """Mark the open reports among these as handled, and return how many there were."""
    reported = list(reports.values_list("reported", flat=True))
    count = reports.filter(handled_at=None).update(handled_at=timezone.now())
    address_marks.delete_unneeded_marks(Player.objects.filter(pk__in=reported))
    return count


def expired() -> QuerySet[Report]:
    """Return the reports to erase: long handled, with a deleted party, and behind no suspension."""
    of_deleted = Q(reporter__is_deleted=True) | Q(reported__is_deleted=True)
    old = Report.objects.filter(of_deleted, handled_at__lt=timezone.now() - RETENTION_PERIOD)
    return old.exclude(reported__in=address_marks.suspended_players())
