"""Signal receivers: reports that are made and handled, the admin's actions, export and deletion."""

from collections.abc import Sequence

from accounts import signals as account_signals
from accounts.models import Player, Report
from accounts.safety import signals
from community.models.moderation import Decision
from community.moderation import actions, admin_log, notices, personal_data


def connect() -> None:
    """Connect this package's receivers."""
    signals.report_made.connect(notices.tell_moderators)
    signals.reports_handled.connect(follow_up_reports)
    signals.admin_acted.connect(admin_log.record)
    account_signals.data_requested.connect(personal_data.export)
    account_signals.account_deleted.connect(personal_data.forget)


def follow_up_reports(
    reports: Sequence[Report], staff: Player | None, were_acted_on: bool, **_: object
) -> None:
    """Tell the reporters, and log the reports that were only closed."""
    for report in reports:
        if report.kind == Report.Kind.ANSWER:
            if not were_acted_on:  # it was marked as handled in the admin
                sanction = Decision.objects.get(answer=report)
                actions.record_review(staff, sanction, Decision.Kind.UPHOLD)
            continue
        if report.reporter != staff:
            notices.tell_reporter(report, were_acted_on)
        if not were_acted_on:
            report.decisions.create(
                kind=Decision.Kind.CLOSE, player=report.reported, moderator=staff
            )
    notices.settle_queue_notices(staff)
