"""Queueing confirmations, password resets and security notices in the outbox.

Unlike mail about games, these are stored with their text already written.
"""

from datetime import timedelta

from django.core.mail import EmailMessage
from django.db import transaction
from django.utils import timezone

from accounts.mail_signal_and_links import is_link_valid
from accounts.models import Player
from games.clocks import outages
from infra.jobs.triggers import trigger_on_commit
from notifications.mail.email_class import SiteMail, make_message_id
from notifications.models import AccountMail, Mail, Preferences

STALE_AFTER = timedelta(days=3)  # as long as a link lasts


@transaction.atomic
def queue(player: Player, message: EmailMessage, link: str, link_key: str, **_: object) -> None:
    """Save the mail, and prompt a worker to send it."""
    [address] = message.to
    AccountMail.objects.create(
        mail=Mail.objects.create(player=player, due_at=timezone.now()),
        address=address,
        subject=str(message.subject),
        text=str(message.body),
        html="".join(html for html, _ in getattr(message, "alternatives", [])),
        link=link,
        link_key=link_key,
    )
    Preferences.objects.filter(player=player, refused_address=address).update(refused_address="")
    trigger_on_commit("notifications.send_due")


def build_message(waiting: AccountMail) -> EmailMessage | None:
    """Return the message, or None if it is stale or its link has stopped working."""
    mail = waiting.mail
    if mail.created_at < timezone.now() - STALE_AFTER:
        return None
    if waiting.link and not is_link_valid(mail.player, waiting.link, waiting.link_key):
        return None
    headers = {"Message-ID": make_message_id(mail.key)}
    return SiteMail(waiting.address, waiting.subject, waiting.text, waiting.html, headers)


@transaction.atomic
def erase_stale() -> None:
    """Give up on what has waited too long for the mail server, and erase its text."""
    stale = AccountMail.objects.filter(mail__created_at__lt=outages.trusted_time() - STALE_AFTER)
    Mail.objects.filter(pk__in=stale.values("mail")).update(due_at=None)
    stale.delete()
