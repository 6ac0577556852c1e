"""Keyed hashes of email addresses. They are stored, so any change must still match old ones."""

import secrets

from django.utils.crypto import salted_hmac


def new_key() -> str:
    """Return a new random key for `fingerprint`."""
    return secrets.token_hex(32)


def fingerprint(email: str, key: str) -> str:
    """Return the HMAC of the address, which is the same for each spelling of one mailbox."""
    return salted_hmac("address", _mailbox(email), key, algorithm="sha256").hexdigest()


def _mailbox(email: str) -> str:
    """Return one spelling for all that reach a mailbox: no +tag, and at Gmail no dots."""
    name, _, host = email.strip().lower().rpartition("@")
    name = name.partition("+")[0] or name
    if host in ("gmail.com", "googlemail.com"):
        name, host = name.replace(".", ""), "gmail.com"
    return f"{name}@{host}"
