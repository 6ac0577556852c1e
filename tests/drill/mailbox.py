"""Reading the mail that arrived during the drill, from a folder with a file for each."""

import email
import email.policy
import re
from typing import NamedTuple


class ReceivedMail(NamedTuple):
    key: str  # from its Message-ID
    to: str
    links: list[str]  # to games


class Mailbox:
    def __init__(self, folder):
        self.folder, self._read = folder, {}

    def letters(self):
        """Return the mail so far. A file that has grown is read again, as it was half written."""
        files = [(file, file.stat().st_size) for file in self.folder.glob("*")]
        for file, size in files:
            if (file, size) not in self._read:
                self._read[file, size] = _parse_mail(file.read_bytes())
        return [self._read[each] for each in files if self._read[each]]


def _parse_mail(content):
    message = email.message_from_bytes(content, policy=email.policy.default)
    if not (message["Message-ID"] and (body := message.get_body(["plain"]))):
        return None
    key = message["Message-ID"].strip().removeprefix("<").partition("@")[0]
    return ReceivedMail(
        key, str(message["To"]), re.findall(r"http\S+/games/\d+/", body.get_content())
    )
