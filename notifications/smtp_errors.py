"""Classifying a failure to send mail by the SMTP server's reply (RFC 3463)."""

import re
import smtplib
from enum import Enum, auto

from notifications.mail.email_class import UnusableAddressError


class FailureKind(Enum):
    """What a failure to send is due to, which decides whether and when to retry."""

    SERVER = auto()  # the connection, the login, the sender or its quota: any mail would fail
    NO_SUCH_ADDRESS = auto()
    MAILBOX = auto()  # a permanent refusal of the recipient, which may yet be fixed
    UNCLEAR = auto()  # a permanent refusal that does not say of what
    TEMPORARY = auto()  # a temporary refusal of this mail, such as greylisting
    INTERNAL = auto()  # an error in writing the mail


# Closing, throttled (SES) or no login just now, and the replies that ask for a login.
_SERVER_CODES = {421, 454, 530, 534, 535, 538}
# Statuses are given without their first digit. 1.90 is Exchange's daily limit and 4.5 is Gmail's.
_SERVER_STATUSES = {"1.7", "1.8", "1.90", "3.2", "4.5", "7.8"}
_ADDRESS_STATUSES = {"1.1", "1.2", "1.3", "1.6", "1.10"}
_MAILBOX_STATUSES = {"1.4", "2.1", "2.2", "4.4"}

# Postfix and Exim keep a refusal of the sender until they are told the recipient, and Exim gives
# no status, so the words count too.
_SERVER_WORDS = re.compile(
    r"\bsender\b|sendas|authenticat|throttl|client host|\b(daily|hourly|sending|submission) "
    r"|relay(ing)? (access |is )?(denied|not|limit)|(unable|permitted) to relay"
)
_MAILBOX_WORDS = re.compile(
    r"unroute?able|no such (user|person|recipient|mailbox)|(user|recipient) (unknown|not found)"
    r"|(unknown|invalid) (user|recipient|mailbox)|mailbox (is )?(unavailable|full|disabled|not)"
)


def classify_failure(error: Exception) -> FailureKind:
    """Return the kind of failure that an exception from sending a mail stands for."""
    if isinstance(error, UnusableAddressError):
        return FailureKind.NO_SUCH_ADDRESS
    if not isinstance(error, OSError):
        return FailureKind.INTERNAL
    code, text = smtp_reply(error) or (0, "")
    at_recipient = isinstance(error, smtplib.SMTPRecipientsRefused)
    if code in _SERVER_CODES or not (at_recipient or isinstance(error, smtplib.SMTPDataError)):
        return FailureKind.SERVER
    found = re.search(r"(?<![\d.])[45]\.(\d{1,3}\.\d{1,3})(?!\.?\d)", text)
    status = found[1] if found else ""
    # An address that is quoted back may hold any word.
    words = " ".join(word for word in text.lower().split() if "@" not in word)
    if code < 500 and re.search("gr[ae]y.?list", words):
        return FailureKind.TEMPORARY
    if status in _SERVER_STATUSES or _SERVER_WORDS.search(words):
        return FailureKind.SERVER
    if code < 500:
        return FailureKind.TEMPORARY
    if status in _ADDRESS_STATUSES:
        return FailureKind.NO_SUCH_ADDRESS
    # After the text, Exchange says "mailbox full" of the sender's own mailbox.
    if at_recipient and (status in _MAILBOX_STATUSES or _MAILBOX_WORDS.search(words)):
        return FailureKind.MAILBOX
    return FailureKind.UNCLEAR


def smtp_reply(error: Exception) -> tuple[int, str] | None:
    """Return the code and text with which the server refused, or None if it did not."""
    text: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, text = next(iter(error.recipients.values()))
    elif isinstance(error, smtplib.SMTPResponseException):
        code, text = error.smtp_code, error.smtp_error
    else:
        return None
    return code, text.decode(errors="replace") if isinstance(text, bytes) else text
