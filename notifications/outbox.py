"""From notices to mail: what is dropped, what waits, and what goes together.

All of it waits in the database, so a restart or a lost broker loses nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Player
from games.clocks import outages
from games.models import Game, Seat
from infra.batch_delete import delete_in_batches
from notifications import account_mail, delivery_times
from notifications.models import Delivery, Mail, Notice
from notifications.smtp_sender import CLAIM_DURATION, SmtpSender, should_mail

# How many due notices one transaction looks at. On SQLite, moves wait for it.
GATHER_BATCH_SIZE = 50
DROP_BATCH_SIZE = 500
# Games that became a player's turn together run short of time together, and share a warning.
WARNING_GROUP_WINDOW = timedelta(minutes=15)
RETENTION_PERIOD = timedelta(days=90)


def send_due(must_stop: Callable[[], bool] = lambda: False) -> None:
    """Safe to run in many workers at once. With nothing due, it is two looks at an index."""
    with closing(SmtpSender()) as postman:
        while not must_stop():
            gathered = gather()
            if not (postman.send_some() or gathered):
                return


def gather() -> bool:
    """Deal with some players who have a notice due. False if nobody has."""
    now = timezone.now()
    due = Notice.objects.filter(due_at__lte=now).order_by("due_at")
    first_due = due.values_list("player", flat=True)[:GATHER_BATCH_SIZE]
    if not (players := set(first_due)):
        return False
    if _drop_turns_taken(now) and not (players := set(first_due.all())):
        return True
    with transaction.atomic():
        # Another worker waits here, and then finds that they are no longer pending.
        pending = Notice.objects.filter(player__in=players, due_at__isnull=False)
        pending = pending.exclude(is_early=True, due_at__gt=now + WARNING_GROUP_WINDOW)
        notices = list(pending.select_for_update(of=["self"]).order_by("pk").with_games())
        _schedule_warnings([notice for notice in notices if notice.is_early], now)
        ready = defaultdict(list)
        for notice in notices:
            if not notice.is_early and _is_ready(notice, now):
                ready[notice.player, delivery_times.delivery(notice) == Delivery.DIGEST].append(
                    notice
                )
        mails = Mail.objects.bulk_create(
            mail for key, batch in ready.items() for mail in _build_mail(*key, batch, now)
        )
        _save(notices, mails)
    return True


def reschedule_pending(player: Player, **kwargs: Any) -> None:
    """The player's wishes have changed, and with them the time for all that is waiting."""
    now = timezone.now()
    Notice.objects.filter(player=player, due_at__gt=now).update(due_at=now)
    Notice.objects.filter(player=player, push_at__gt=now).update(push_at=now)
    # One that is due any sooner may be in a worker's hands.
    Mail.objects.filter(player=player, due_at__gt=now + CLAIM_DURATION).update(due_at=now)


def requeue_unsent(player: Player, **kwargs: Any) -> None:
    """The player can be mailed again, so tell them of whatever went unsent and still waits."""
    unsent = Notice.objects.filter(
        player=player,
        due_at=None,
        mail__sent_at=None,
        mail__due_at=None,
    )
    asked = unsent.filter(seat__awaited_since__isnull=False).exclude(kind=Notice.Kind.LATE)
    late = unsent.filter(kind=Notice.Kind.LATE, game__status=Game.Status.PLAYING)
    waiting = [notice.pk for notice in asked.with_games() if notice.awaited_seat]
    waiting += [notice.pk for notice in late.with_games() if notice.is_still_true]
    Notice.objects.filter(pk__in=waiting).update(mail=None, due_at=timezone.now())


def prune() -> None:
    account_mail.erase_stale()
    for model in (Notice, Mail):
        delete_in_batches(
            model.objects.filter(created_at__lt=outages.trusted_time() - RETENTION_PERIOD)
        )


@transaction.atomic
def _drop_turns_taken(now: datetime) -> bool:
    """Most turns are taken before their mail is due, so their games are not worth loading."""
    asked = Seat.objects.filter(game=OuterRef("game"), awaited_since=OuterRef("version"))
    # `gather` would also load those of a player's notices that are not yet due.
    newest = now + timedelta(seconds=settings.BUTTONMEN_MAIL_DELAY)
    taken = Notice.objects.filter(~Exists(asked), kind=Notice.Kind.TURN, due_at__lte=newest)
    return bool(taken.order_by("due_at").claim(DROP_BATCH_SIZE).update(due_at=None, push_at=None))


def _schedule_warnings(early: Sequence[Notice], now: datetime) -> None:
    """Delete those that are not needed, give those whose time has come, and put off the rest."""
    times = {
        warning: delivery_times.warning_time(warning) for warning in early if warning.is_still_true
    }
    warned = {warning.player for warning, time in times.items() if time <= now}
    for warning, time in times.items():
        if warning.player in warned and time <= now + _group_window(warning):
            warning.is_early, warning.created_at, warning.push_at = False, now, now
            warning.save(update_fields=["is_early", "created_at", "push_at"])
        warning.due_at = time if warning.is_early else now
    Notice.objects.filter(pk__in=[each.pk for each in early if each not in times]).delete()


def _group_window(warning: Notice) -> timedelta:
    """A live game has none to speak of, or its warning could come as the turn began."""
    return min(WARNING_GROUP_WINDOW, delivery_times.deadline_and_move_time(warning)[1] / 50)


def _is_ready(notice: Notice, now: datetime) -> bool:
    """Whether it may be mailed now. If not, its `due_at` says when to look again, if ever."""
    if not should_mail(notice):
        notice.due_at = None
        return False
    if (later := delivery_times.mail_time(notice, now)) > now:
        notice.due_at = max(later, notice.due_at or later)
        return False
    return True


def _build_mail(
    player: Player, digest: bool, batch: Sequence[Notice], now: datetime
) -> Iterator[Mail]:
    """Once any of them is due they all go, the newest a little before their time."""
    if any(notice.due_at and notice.due_at <= now for notice in batch):
        mail = Mail(player=player, is_digest=digest, due_at=now)
        for notice in batch:
            notice.mail, notice.due_at = mail, None
        yield mail


def _save(notices: Sequence[Notice], mails: Sequence[Mail]) -> None:
    """Most end with no time and in a mail, and for those `bulk_update` is needlessly slow."""
    Notice.objects.filter(pk__in=[each.pk for each in notices if not each.due_at]).update(
        due_at=None
    )
    Notice.objects.bulk_update([each for each in notices if each.due_at], ["due_at"])
    new = Mail.objects.filter(pk__in=[mail.pk for mail in mails], player=OuterRef("player"))
    for digest in {mail.is_digest for mail in mails}:
        mailed = [each.pk for each in notices if each.mail and each.mail.is_digest == digest]
        Notice.objects.filter(pk__in=mailed).update(mail=new.filter(is_digest=digest).values("pk"))
