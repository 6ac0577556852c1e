"""Fixtures for tests of when mail goes: a real SMTP server, and a clock that the test moves."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.mail_signal_and_links import mail_written
from notifications.models import Preferences
from notifications.outbox import send_due
from notifications.signals import preferences_changed


class MailSweeper:
    """Runs the outbox at times that the test chooses, and returns the mail that arrives."""

    def __init__(self, smtp):
        self.smtp = smtp
        self.now = datetime(2030, 1, 10, 12, tzinfo=UTC)

    def at(self, moment):
        """Set the clock to this time, run the outbox, and return the mail that it sent."""
        self.now = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        before = len(self.smtp.messages)
        send_due()
        return self.smtp.messages[before:]

    def after(self, seconds=0, **span):
        """Move the clock on by this much, run the outbox, and return the mail that it sent."""
        return self.at(self.now + timedelta(seconds=seconds, **span))


@pytest.fixture
def real_mail(settings, smtp):
    """Send mail to the test's SMTP server."""
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    settings.BUTTONMEN_SENDS_MAIL = True
    settings.SITE_URL = "https://dice.example"


@pytest.fixture
def prompt_worker():
    """Run the outbox as soon as account mail is queued, as a worker would."""

    def sweep(**_):
        send_due()

    mail_written.connect(sweep)
    yield
    mail_written.disconnect(sweep)


@pytest.fixture
def mailoutbox(mailoutbox, prompt_worker):
    """Return pytest-django's list of sent mail, with account mail sent as soon as it is queued."""
    return mailoutbox


@pytest.fixture
def post(real_mail, smtp, monkeypatch):
    """Return a `MailSweeper`, with Django's clock stopped at its time."""
    post = MailSweeper(smtp)

    # Models hold `timezone.now` itself as a default, so it is what that calls that is replaced.
    class Stopped(type):
        def __instancecheck__(cls, value):
            return isinstance(value, datetime)

        def now(cls, tz=None):
            return post.now.astimezone(tz)

    monkeypatch.setattr(timezone, "datetime", Stopped("datetime", (), {}))
    return post


def prefer(player, time_zone="UTC", **wishes):
    """Save the player's time zone and notification preferences."""
    player.time_zone = time_zone
    player.save(update_fields=["time_zone"])
    Preferences.objects.update_or_create(player=player, defaults=wishes)
    preferences_changed.send(Preferences, player=player)


def to(mails):
    """Return the sorted local parts of the addresses that the mails went to."""
    return sorted(mail["To"].partition("@")[0] for mail in mails)


def part(mail, kind="plain"):
    """Return the mail's plain or HTML body."""
    return mail.get_body([kind]).get_content()
