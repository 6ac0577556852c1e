"""Handing mail to the SMTP server, and trying again until it is taken."""

import logging
import re
import smtplib
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts.addresses import mail_address
from notifications import timing
from notifications.mail import compose, read_ahead
from notifications.mail.message import id_for
from notifications.models import Delivery, Mail, Notice, Preferences

logger = logging.getLogger(__name__)

# How long a worker has a mail to itself. If it dies, another takes over after this. It outlasts
# the five steps of handing over a mail, each of which may take EMAIL_TIMEOUT.
LEASE = timedelta(seconds=6 * settings.EMAIL_TIMEOUT)
FIRST_RETRY = timedelta(seconds=5)
SLOWEST_RETRY = timedelta(minutes=15)
LOADED_AT_ONCE = 50
# Seconds after which loaded games are too old to tell whether a turn has been taken.
FRESH_FOR = 2


def is_wanted(notice: Notice) -> bool:
    """Whether it should be mailed at all, sooner or later."""
    return (
        notice.is_still_true
        and timing.delivery(notice) != Delivery.OFF
        and mail_address(notice.player) is not None
        and Preferences.of(notice.player).bounced_at is None
    )


def is_unknown_recipient(error: Exception) -> bool:
    """Whether the server said 5.1.x about the recipient.

    5.1.7 and 5.1.8 are about the sender, as is Postfix's 5.1.0 "Sender address rejected". Servers
    often keep those until they are told the recipient, but the fault is not the player's.
    """
    code, text = reply(error) or (0, "")
    return (
        code >= 500
        and not isinstance(error, smtplib.SMTPSenderRefused)
        and re.match(r"#?5\.1\.(?![78]\b)\d", text) is not None
        and "sender address" not in text.lower()
    )


def reply(error: Exception) -> tuple[int, str] | None:
    """The code and text with which the server refused, if it did."""
    text: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, text = next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException):
        code, text = error.smtp_code, error.smtp_error
    else:
        return None
    return code, text.decode(errors="replace") if isinstance(text, bytes) else text


class Postman:
    """Sends mail over one connection, which it opens when there is something to send."""

    def __init__(self) -> None:
        self._connection = get_connection()
        self._server_is_down = False

    def close(self) -> None:
        with suppress(OSError):
            self._connection.close()

    def send_some(self) -> bool:
        """False if there is no more to do. One mail that fails holds up no other."""
        if self._server_is_down:
            return False
        mails = list(_due().order_by("due_at")[:LOADED_AT_ONCE])
        loaded = Notice.objects.filter(mail__in=mails).order_by("pk").with_games()
        read_ahead(loaded)
        notices = defaultdict(list)
        for notice in loaded:
            notices[notice.mail_id].append(notice)
        stale_at = time.monotonic() + FRESH_FOR
        for mail in mails:
            if not self._connect():
                return False
            if _claim(mail):
                self._send(mail, notices[mail.pk])
            if time.monotonic() > stale_at:
                break
        return bool(mails)

    def _connect(self) -> bool:
        """If that fails, all due mail is put off, rather than each waiting for its own timeout."""
        try:
            self._connection.open()
        except OSError as error:
            self._server_is_down = True
            _report("The mail server cannot be used", error)
            for tries in set(_due().values_list("tries", flat=True)):
                _put_off(_due().filter(tries=tries), tries + 1, error)
        return not self._server_is_down

    def _send(self, mail: Mail, notices: Sequence[Notice]) -> None:
        try:
            notices = [notice for notice in notices if is_wanted(notice)]
            now = timezone.now()
            # A retry may fall in quiet hours, or find the player on the site.
            later = min((timing.welcome_time(notice, now) for notice in notices), default=now)
            message = _write(mail, notices) if notices and later == now else None
            if message:
                self._connection.send_messages([message])
        except Exception as error:
            self.close()  # it may be broken, so the next mail opens another
            _fail(mail, error)
        else:
            _record(mail, later if later > now else None, timezone.now() if message else None)


def _due() -> QuerySet[Mail]:
    return Mail.objects.filter(due_at__lte=timezone.now())


def _claim(mail: Mail) -> bool:
    """Of the workers that loaded it, only the first to move its time has it."""
    return _update(
        "SET due_at = %s, tries = %s WHERE id = %s AND due_at = %s",
        [timezone.now() + LEASE, mail.tries + 1, mail.pk, mail.due_at],
    )


def _record(mail: Mail, due_at: datetime | None, sent_at: datetime | None) -> None:
    _update("SET due_at = %s, sent_at = %s WHERE id = %s", [due_at, sent_at, mail.pk])


def _update(clauses: str, values: Sequence[datetime | int | None]) -> bool:
    """Whether a mail matched. Built by Django, these statements are a tenth of a mail's cost."""
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE {Mail._meta.db_table} {clauses}",
            [adapt(value) if isinstance(value, datetime) else value for value in values],
        )
        return bool(cursor.rowcount)


def _write(mail: Mail, notices: Sequence[Notice]) -> EmailMessage | None:
    return compose(notices[0].player, notices, digest=mail.is_digest, message_id=id_for(mail.key))


def _fail(mail: Mail, error: Exception) -> None:
    row = Mail.objects.filter(pk=mail.pk)
    if is_unknown_recipient(error):
        Preferences.objects.update_or_create(
            player_id=mail.player_id, defaults={"bounced_at": timezone.now()}
        )
        row.update(due_at=None, last_error=repr(error))
    else:
        _report(f"{mail} was not sent", error)
        _put_off(row, mail.tries + 1, error)


def _put_off(mails: QuerySet[Mail], tries: int, error: Exception) -> None:
    wait = min(FIRST_RETRY * 2 ** min(tries - 1, 10), SLOWEST_RETRY)
    mails.update(due_at=timezone.now() + wait, tries=tries, last_error=repr(error))


def _report(what: str, error: Exception) -> None:
    """Trouble that will pass is a warning. Any other is an error, for the operator to mend."""
    is_ours = not isinstance(error, OSError)
    code, _ = reply(error) or (0, "")
    level = logging.ERROR if is_ours or code >= 500 else logging.WARNING
    logger.log(level, "%s, and will be tried again: %r", what, error, exc_info=is_ours)
