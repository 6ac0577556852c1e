"""Fixtures for tests of when mail goes: a real SMTP server, and a clock that the test moves."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.outgoing_mail import mail_written
from notifications.models import Preferences
from notifications.outbox import send_due
from notifications.signals import preferences_changed


class MailSweeper:
    def __init__(self, smtp):
        self.smtp = smtp
        self.now = datetime(2030, 1, 10, 12, tzinfo=UTC)

    def at(self, moment):
        """The mail that a sweep sends at this time."""
        self.now = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        before = len(self.smtp.messages)
        send_due()
        return self.smtp.messages[before:]

    def after(self, seconds=0, **span):
        return self.at(self.now + timedelta(seconds=seconds, **span))


@pytest.fixture
def real_mail(settings, smtp):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    settings.BUTTONMEN_SENDS_MAIL = True
    settings.SITE_URL = "https://dice.example"


@pytest.fixture
def prompt_worker():
    """Sweep as soon as account mail is queued, as a worker would on being nudged."""

    def sweep(**_):
        send_due()

    mail_written.connect(sweep)
    yield
    mail_written.disconnect(sweep)


@pytest.fixture
def mailoutbox(mailoutbox, prompt_worker):
    """pytest-django's list of sent mail, with a worker to send it."""
    return mailoutbox


@pytest.fixture
def post(real_mail, smtp, monkeypatch):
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
    player.time_zone = time_zone
    player.save(update_fields=["time_zone"])
    Preferences.objects.update_or_create(player=player, defaults=wishes)
    preferences_changed.send(Preferences, player=player)


def to(mails):
    """The names that they went to."""
    return sorted(mail["To"].partition("@")[0] for mail in mails)


def part(mail, kind="plain"):
    return mail.get_body([kind]).get_content()
