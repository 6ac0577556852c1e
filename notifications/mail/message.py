"""An email that is quick to write out. Python's own way takes as long as drawing its pages."""

import secrets
from email.message import Message
from email.policy import Compat32
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMultiAlternatives

LINE_LENGTH = 78


def id_for(name: object) -> str:
    """A Message-ID on the sender's domain."""
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return f"<{name}@{domain}>"


class _FoldingOnlyAtNeed(Compat32):
    def fold_binary(self, name: str, value: str) -> bytes:
        line = f"{name}: {value}"
        if len(line) <= LINE_LENGTH and line.isascii() and line.isprintable():
            return (line + self.linesep).encode()
        return super().fold_binary(name, value)


class TextAndHtml(EmailMultiAlternatives):
    def message(self) -> Message:  # type: ignore[override]  # the stubs are Django 6's
        message = super().message()
        message.policy = _FoldingOnlyAtNeed()
        # No text can hold one that nobody can guess, so it need not be searched for.
        message.set_boundary(secrets.token_hex(12))
        return message
