"""Fixtures for the tests of accounts."""

import re

import pytest

from accounts.security_notices import NOTICES
from tests.support.players import PASSWORD

SECURITY_NOTICES = {notice.subject for notice in NOTICES.values()}


@pytest.fixture
def mail(settings, smtp, prompt_worker):
    """Configure the site as EMAIL_URL would, sending to a real SMTP server."""
    settings.BUTTONMEN_SENDS_MAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    return smtp


@pytest.fixture
def link_sent_to(mail, settings):
    """Return the path of the link in the latest confirmation or reset mail to an address."""

    def link(address):
        sent = [message for message in mail.messages if message["To"] == address]
        *_, message = (each for each in sent if each["Subject"] not in SECURITY_NOTICES)
        text = message.get_body(["plain"]).get_content()
        url = re.search(rf"^{re.escape(settings.SITE_URL)}(/\S+)$", text, re.MULTILINE)
        assert f'href="{url[0]}"' in message.get_body(["html"]).get_content()
        return url[1]

    return link


@pytest.fixture
def sign_up(db, client):
    def post(client=client, **typed):
        fields = {"username": "Dot", "email": "dot@example.com", "password1": PASSWORD}
        return client.post("/accounts/signup/", fields | typed, follow=True)

    return post
