"""The `send_test_mail` command, which tries the mail settings and explains any failure."""

import smtplib
import socket
import ssl
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.validators import validate_email

from notifications.mail.email_class import SiteMail, UnusableAddressError, make_message_id
from notifications.smtp_errors import FailureKind, classify_failure, smtp_reply

_SCHEME_ADVICE = "smtp+tls:// usually goes with port 587, smtps:// with 465, and smtp:// with 25."
_SENDER_ADVICE = "Most providers need DEFAULT_FROM_EMAIL to be on a domain that you have verified."

# The first match is used, so a subclass comes before its base class.
_ADVICE: list[tuple[type[OSError], str]] = [
    (socket.gaierror, "No host has that name. Check its spelling in EMAIL_URL."),
    (ConnectionRefusedError, "Nothing is listening there. Check the host and port in EMAIL_URL."),
    (TimeoutError, "It did not answer. Many hosting firms block port 25; try 587."),
    (ssl.SSLCertVerificationError, "Its certificate is not trusted, or is for another name."),
    (ssl.SSLError, f"It does not speak TLS in that way. {_SCHEME_ADVICE}"),
    (
        smtplib.SMTPAuthenticationError,
        "It refused the user name or password. In EMAIL_URL, write @ as %40 and / as %2F.",
    ),
    (smtplib.SMTPNotSupportedError, f"It does not offer what EMAIL_URL asks for. {_SCHEME_ADVICE}"),
    (smtplib.SMTPServerDisconnected, f"It hung up or fell silent. {_SCHEME_ADVICE}"),
]


class Command(BaseCommand):
    help = "Send one mail with the site's settings, and explain what went wrong if it fails."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", help="where to send it")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        try:
            validate_email(address)
            text, headers = (
                f"{settings.SITE_URL} can mail you.",
                {"Message-ID": make_message_id(uuid4())},
            )
            mail = SiteMail(address, "A test from Button Men", text, "", headers)
        except (ValidationError, UnusableAddressError):
            raise CommandError(f"{address!r} is not an email address.") from None
        server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
        try:
            mail.send()
        except OSError as error:
            said = " ".join(map(str, smtp_reply(error) or [error]))
            raise CommandError(
                f"{server} did not take the mail: {said}\n{_advice(error)}"
            ) from None
        if settings.BUTTONMEN_SENDS_MAIL:
            self.stdout.write(
                f"{server} took the mail from {settings.DEFAULT_FROM_EMAIL} to {address}. If it "
                "does not arrive, look in the spam folder and at your SPF and DKIM records."
            )
        else:
            self.stdout.write("EMAIL_URL is not set, so the mail was saved and not sent.")


def _advice(error: OSError) -> str:
    """Return a sentence on the likely cause of a failure to send, and what to try."""
    code, _ = smtp_reply(error) or (0, "")
    if 400 <= code < 500:
        return "It calls this temporary, so try again later. The site retries such mail by itself."
    if code == 530:
        return "It wants a login or encryption, as in smtp+tls://user:password@host."
    if classify_failure(error) == FailureKind.NO_SUCH_ADDRESS:
        return "It knows no such recipient. Check the address."
    if classify_failure(error) == FailureKind.MAILBOX:
        return "It refused the recipient. Check the address, or try another."
    otherwise = (
        f"It refused the sender or the mail. {_SENDER_ADVICE}" if code else "Check EMAIL_URL."
    )
    return next((advice for kind, advice in _ADVICE if isinstance(error, kind)), otherwise)
