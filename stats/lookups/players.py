"""Find a player by their typed name, and link to their profile."""

from typing import Any

from django import forms
from django.http import Http404
from django.urls import reverse

from accounts.models import Player


def player_or_404(name: str) -> Player:
    if player := Player.objects.on_record_as(name):
        return player
    raise Http404


def profile_url(name: str) -> str:
    return reverse("stats:player", args=[name])


class PlayerNameField(forms.CharField):
    """A player's name, which cleans to that player, or to None if empty."""

    def __init__(self, label: str) -> None:
        widget = forms.TextInput({"autocapitalize": "none"})
        super().__init__(label=label, required=False, max_length=100, widget=widget)

    def clean(self, value: Any) -> Player | None:
        name = super().clean(value).removeprefix("@")
        player = Player.objects.on_record_as(name)
        if name and player is None:
            raise forms.ValidationError(f"Nobody here is called {name}. Check the spelling.")
        return player
