"""Notices wait in the database until they are due, so a restart or a lost broker loses none."""

import logging
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F
from django.utils import timezone

from accounts.addresses import mail_address
from games.models import Game, Seat
from notifications.mail import compose
from notifications.models import Notice

logger = logging.getLogger(__name__)

# How long a worker has a notice to itself. If it dies, another takes over after this.
LEASE = timedelta(minutes=3)
FIRST_RETRY = timedelta(seconds=5)
SLOWEST_RETRY = timedelta(hours=1)


def schedule(game: Game, seats: Sequence[Seat], **kwargs: Any) -> None:
    kind = Notice.Kind.CHALLENGE if game.status == Game.Status.FORMING else Notice.Kind.TURN
    due_at = timezone.now() + timedelta(seconds=settings.BUTTONMEN_MAIL_DELAY)
    Notice.objects.bulk_create(
        Notice(seat=seat, version=game.version, kind=kind, due_at=due_at) for seat in seats
    )


def send_due() -> None:
    """Safe to run in many workers at once. One notice that fails holds up no other."""
    due = Notice.objects.filter(sent_at=None, due_at__lte=timezone.now())
    with closing(get_connection()) as post:
        for pk in list(due.order_by("due_at").values_list("pk", flat=True)):
            # Whoever moves it out of `due` has it.
            if due.filter(pk=pk).update(due_at=timezone.now() + LEASE, tries=F("tries") + 1):
                _deliver(Notice.objects.select_related("seat__player").get(pk=pk), post)


def _deliver(notice: Notice, post: BaseEmailBackend) -> None:
    player = notice.seat.player
    address = mail_address(player) if player and notice.is_still_true else None
    if address is None:
        notice.delete()
        return
    try:
        post.open()
        post.send_messages([compose(notice, address)])
    except Exception as error:
        _put_off(notice, error)
        with suppress(OSError):
            post.close()  # it may be broken, so the next notice opens another
    else:
        notice.sent_at = timezone.now()
        notice.save(update_fields=["sent_at"])


def _put_off(notice: Notice, error: Exception) -> None:
    wait = min(FIRST_RETRY * 2 ** min(notice.tries - 1, 10), SLOWEST_RETRY)
    logger.warning("%s was not sent, and will be tried again in %s: %r", notice, wait, error)
    notice.due_at, notice.last_error = timezone.now() + wait, repr(error)
    notice.save(update_fields=["due_at", "last_error"])
