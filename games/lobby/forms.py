import hashlib
from typing import Any
from uuid import uuid4

from django import forms
from django.db.models.functions import Lower

from accounts.models import Player
from buttonmen import Rules
from buttonmen.formats.duel import MOST_WINS_NEEDED
from buttonmen.order import ALL_SKILLS
from games.fields import ButtonField, Keys, offer_buttons
from games.lobby.actions import Place, create_game
from games.models import ButtonSet, Game
from games.models.limits import Limits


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
    only_set = forms.ModelChoiceField(
        ButtonSet.objects.filter(enabled=True).order_by(Lower("name")),
        label="From the set",
        empty_label="Any set",
        required=False,
    )
    only_skill = forms.ChoiceField(
        label="With the skill",
        choices=[("", "Any skill"), *((skill.name, skill.name) for skill in ALL_SKILLS)],
        required=False,
    )
    only_legal = forms.BooleanField(label="Tournament legal only", required=False)
    casual = forms.BooleanField(
        label="Casual play",
        help_text="Both players choose sizes again after every round, not only the loser.",
        required=False,
    )
    first_move_rush = forms.BooleanField(
        label="First-move Rush", help_text="A Rush die also acts as a Focus die.", required=False
    )
    token = forms.CharField(required=False, initial=uuid4, widget=forms.HiddenInput)

    def __init__(self, host: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.host = host
        offer_buttons(self, host)

    @property
    def has_limits(self) -> bool:
        return any(self[name].value() for name in ("only_set", "only_skill", "only_legal"))

    @property
    def has_house_rules(self) -> bool:
        return any(self[name].value() for name in ("casual", "first_move_rush"))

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
        rules = Rules(
            wins_needed=(data["wins_needed"],) * 2,
            casual=data["casual"],
            first_move_rush=data["first_move_rush"],
        )
        limits = Limits.of(data["only_set"], data["only_skill"], data["only_legal"])
        return create_game(self.host, places, rules, self._request_key(), limits)

    def _request_key(self) -> str:
        """Repeated clicks share it. Going back and changing a choice makes another game."""
        answers = [self[name].data for name in self.fields]
        return hashlib.sha256(repr(answers).encode()).hexdigest()
