"""The new-game forms for two players: a duel and a Battle Royale."""

from typing import Any

from django import forms

from accounts.models import Player
from buttonmen.formats.duel import MAX_WINS_NEEDED
from buttonmen.formats.royale import Royale
from games.models import Button
from games.setup.actions import SeatRequest
from games.web.game_setup_fields import ButtonField, CountField, NumberField, PlayerField
from games.web.lobby.forms.base import NewGameForm, casual_field


class TwoPlayerForm(NewGameForm):
    opponent = PlayerField(
        help_text="A player's name, or Easy, Medium or Hard Computer. "
        "Leave it empty to post an open game that anyone may join."
    )

    def clean_opponent(self) -> Player | None:
        opponent: Player | None = self.cleaned_data["opponent"]
        if opponent == self.host:
            raise forms.ValidationError("You cannot challenge yourself.")
        return opponent

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("opponent") and data["by_link"]:
            self.add_error("opponent", "Name a player or invite by link, not both.")
        if data["secret_buttons"] and isinstance(data.get("opponent_button"), Button):
            self.add_error("opponent_button", "Their button is no secret if you choose it.")

    def places(self) -> list[SeatRequest]:
        data = self.cleaned_data
        return [
            SeatRequest(self.host, data.get("button")),
            SeatRequest(data["opponent"], data.get("opponent_button")),
        ]


class DuelForm(TwoPlayerForm):
    options_template = "games/web/lobby/options/duel.html"

    button = ButtonField(label="Your button")
    opponent_button = ButtonField("Let them choose", label="Their button", required=False)
    wins_needed = CountField("Rounds to win", range(1, MAX_WINS_NEEDED + 1), "rounds", initial=3)
    casual = casual_field("Both players choose sizes again after every round, not only the loser.")

    def prepare_fields(self) -> None:
        for field in self.fields.values():
            if isinstance(field, ButtonField):
                field.offer(self.host)

    def options(self) -> dict[str, Any]:
        return {"wins_needed": (self.cleaned_data["wins_needed"],) * 2}


class RoyaleForm(TwoPlayerForm):
    options_template = "games/web/lobby/options/royale.html"

    buttons_each = CountField("Buttons each", Royale.collections, "buttons", initial=3)
    knockouts = NumberField(
        "Stop after this many knockouts",
        2 * max(Royale.collections) - 1,
        "knockouts",
        help_text="Counting both players' together, and most knocked out wins. "
        "Leave it empty to play for last standing.",
        required=False,
    )

    def options(self) -> dict[str, Any]:
        return {"knockouts": self.cleaned_data["knockouts"] or 0}
