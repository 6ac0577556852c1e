"""From a name to its player, and to their profile."""

from typing import Any

from django import forms
from django.db.models.functions import Lower
from django.urls import reverse

from accounts.models import NAME_PATTERN, Player


def find_player(name: str) -> Player | None:
    """In any letter case. A closed account keeps its games, so it is found too."""
    if not NAME_PATTERN.match(name):
        return None
    return Player.objects.alias(folded=Lower("username")).filter(folded=name.lower()).first()


def profile_address(name: str) -> str:
    return reverse("stats:player", args=[name])


class NameField(forms.CharField):
    """Cleans to a player, or to None if it is left empty."""

    def __init__(self, label: str) -> None:
        widget = forms.TextInput({"autocapitalize": "none"})
        super().__init__(label=label, required=False, max_length=100, widget=widget)

    def clean(self, value: Any) -> Player | None:
        name = super().clean(value).removeprefix("@")
        player = find_player(name)
        if name and player is None:
            raise forms.ValidationError(f"Nobody here is called {name}. Check the spelling.")
        return player
