import hashlib
from typing import Any
from uuid import uuid4

from django import forms

from accounts.models import Player
from buttonmen import Rules
from buttonmen.game import MOST_WINS_NEEDED
from games.fields import ButtonField, Keys
from games.lobby.actions import Place, create_game
from games.models import Game


class NewGameForm(forms.Form):
    opponent = forms.CharField(
        required=False,
        max_length=100,
        help_text="A player's name. Leave it empty to post an open game that anyone may join.",
        widget=forms.TextInput({"autocapitalize": "none", "list": "rivals"}),
    )
    button = ButtonField(label="Your button")
    opponent_button = ButtonField("Let them choose", label="Their button", required=False)
    wins_needed = forms.TypedChoiceField(
        label="Rounds to win",
        choices=[(wins, wins) for wins in range(1, MOST_WINS_NEEDED + 1)],
        coerce=int,
        initial=3,
        widget=Keys,
        error_messages=dict.fromkeys(
            ["required", "invalid_choice"], f"Choose from 1 to {MOST_WINS_NEEDED} rounds."
        ),
    )
    token = forms.CharField(required=False, initial=uuid4, widget=forms.HiddenInput)

    def __init__(self, host: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.host = host

    def clean_opponent(self) -> Player | None:
        name = self.cleaned_data["opponent"].removeprefix("@")
        if not name:
            return None
        opponent = Player.objects.named(name)
        if opponent is None:
            raise forms.ValidationError(f"Nobody here is called {name}. Check the spelling.")
        if opponent == self.host:
            raise forms.ValidationError("You cannot challenge yourself.")
        return opponent

    def create(self) -> Game:
        data = self.cleaned_data
        places = [
            Place(self.host, data["button"]),
            Place(data["opponent"], data["opponent_button"]),
        ]
        rules = Rules(wins_needed=(data["wins_needed"],) * 2)
        return create_game(self.host, places, rules, self._request_key())

    def _request_key(self) -> str:
        """Repeated clicks share it. Going back and changing a choice makes another game."""
        answers = [str(self.cleaned_data[name]) for name in self.fields]
        return hashlib.sha256(repr(answers).encode()).hexdigest()
