"""Django's private record that a user has a new password which is not saved yet."""

from typing import Any


def is_set(user: Any) -> bool:
    """Return True if the password is new. A stronger hash of the same password does not count."""
    return user._password is not None


def mark(user: Any) -> None:
    """Make `is_set` true until the user is saved, as `set_password` does."""
    user._password = ""
