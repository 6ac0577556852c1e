"""Changing the club's settings and its announcement."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction

from accounts import current_club
from accounts.models import Club
from games.errors import Refused


@contextmanager
def _changing() -> Iterator[Club]:
    with transaction.atomic():
        club, _ = Club.objects.select_for_update().get_or_create()
        yield club
        club.save()
    current_club.reload()


def save_settings(chosen: Mapping[str, object], revision: int) -> None:
    """Save the fields, unless somebody has saved others since the form's `revision`."""
    with _changing() as club:
        if all(getattr(club, name) == value for name, value in chosen.items()):
            return
        if revision != club.revision:
            raise Refused(
                "The settings were changed after you opened this page, so nothing was saved. "
                "Open it in another tab to compare, or save again to replace them with these."
            )
        for name, value in chosen.items():
            setattr(club, name, value)
        club.revision += 1


def announce(text: str) -> None:
    """Show the text to everyone, even those who dismissed an earlier one. "" takes it down."""
    with _changing() as club:
        if text != club.announcement:
            club.announcement = text
            club.announcement_number += bool(text)
