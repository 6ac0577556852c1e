"""Word and post the notices about reports and sanctions. None names a player or a moderator."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils import dateformat, timezone

from accounts.models import Player, Report
from accounts.safety.moderators import may_read_about, moderators, queue_length
from community.models.moderation import Decision
from notifications import community_notices
from notifications.models import Notice

Kind = Decision.Kind

NO_REASON = "No reason was given."


def tell_moderators(report: Report, **_: object) -> None:
    """Tell each moderator who may read the report, unless they have such a notice unread."""
    readers = [
        each
        for each in moderators()
        if each != report.reporter and may_read_about(each, report.reported)
    ]
    what = "An answer to a sanction" if report.kind == Report.Kind.ANSWER else "A report"
    headline, detail = f"{what} is waiting for a moderator", "It is in the moderators' queue."
    community_notices.post(Notice.Kind.REPORT, readers, headline, detail, queue_url())


def settle_queue_notices(staff: Player | None) -> None:
    """Mark as read the notices of whoever is working on the queue, or has nothing left in it."""
    for moderator in moderators().annotate(waiting=queue_length()):
        if moderator == staff or not moderator.waiting:
            community_notices.mark_read(moderator, queue_url())


def tell_reporter(report: Report, was_acted_on: bool) -> None:
    """Tell a reporter that their report is handled, but not what was done."""
    outcome = "acted on it" if was_acted_on else "decided to take no action"
    day = dateformat.format(timezone.localtime(report.made_at, report.reporter.zone), "j F")
    headline = f"A moderator has read your report of {day}, and {outcome}"
    _post(report.reporter, headline, "Thank you for making it.")


def tell_sanctioned(sanctions: Sequence[Decision]) -> None:
    """Tell a player, in one notice, of the sanctions that they were given for one reason."""
    player, reason = sanctions[0].player, sanctions[0].reason
    headline = f"A moderator has {' and '.join(map(_what_was_done, sanctions))}"
    detail = f"The reason: {reason}" if reason else NO_REASON
    _post(player, headline, f"{detail}\n\nYou can sign in to read more, and to answer.")
    _show_banner(player)


def tell_reviewed(review: Decision) -> None:
    """Tell a player that a sanction has been lifted, or upheld after their answer."""
    if review.kind == Kind.LIFT:
        headline = "A moderator has lifted a sanction on your account"
    else:
        headline = "A moderator has read your answer, and the sanction stands"
    _post(review.player, headline, f"{review.sanction}. {review.reason}".strip())
    _show_banner(review.player)


def tell_appointed(player: Player, is_moderator: bool) -> None:
    if is_moderator:
        headline, url = "You are now a moderator", queue_url()
    else:
        headline, url = "You are no longer a moderator", reverse("inbox")
    detail = "An administrator of the site decided this."
    community_notices.post(Notice.Kind.MODERATION, [player], headline, detail, url)


def _what_was_done(sanction: Decision) -> str:
    until = "for good"
    if sanction.until:
        moment = timezone.localtime(sanction.until, sanction.player.zone)
        until = f"until {dateformat.format(moment, 'j F Y, H:i T')}"
    match sanction.kind:
        case Kind.HIDE if sanction.target_kind == Decision.Target.GAME:
            return f"hidden what you wrote in game {sanction.target}"
        case Kind.HIDE:
            return f"hidden your {sanction.get_target_kind_display().lower()}"
        case Kind.HIDE_ALL:
            return "hidden all that you wrote"
        case Kind.ERASE:
            return f"erased your description of game {sanction.target}"
        case Kind.MUTE:
            return f"muted you {until}"
        case Kind.SUSPEND:
            return f"suspended your account {until}"
    return "warned you"


def _post(player: Player, headline: str, detail: str) -> None:
    url = reverse("moderation:standing")
    community_notices.post(Notice.Kind.MODERATION, [player], headline, detail, url)


def _show_banner(player: Player) -> None:
    Player.objects.filter(pk=player.pk, is_deleted=False).update(has_unread_sanction=True)


def queue_url() -> str:
    return reverse("moderation:queue")
