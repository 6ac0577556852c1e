"""The email backend for a site with no SMTP server, which saves mail in the data folder."""

import secrets
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone


class FolderBackend(BaseEmailBackend):
    """Saves each mail as an .eml file, and prints its text unencoded so that links stay whole."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            file = _save(message)
            # It is delivered by now, so a closed standard output must not have it sent again.
            with suppress(OSError, ValueError):
                _print_message(message, file)
        return len(email_messages)


def _save(message: EmailMessage) -> Path:
    """Write the message to a new, private .eml file, and return its path."""
    folder = Path(settings.EMAIL_FILE_PATH)
    folder.mkdir(mode=0o700, exist_ok=True)
    file = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.eml"
    content = message.message().as_bytes()
    file.touch(mode=0o600)
    try:
        file.write_bytes(content)
    except OSError:
        file.unlink()  # or each try on a full disk would leave a part behind
        raise
    return file


def _print_message(message: EmailMessage, file: Path) -> None:
    text = (
        f"\n--- Mail to {', '.join(message.recipients())}: {message.subject}\n"
        f"{message.body.strip()}\n"
        f"--- Saved as {file}\n"
    )
    # Players' text must not send control codes to the operator's terminal.
    text = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)
