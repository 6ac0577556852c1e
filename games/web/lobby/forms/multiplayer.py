"""The new-game forms for more than two players: Tag-Team, Fifth Wheel and Chaos."""

from typing import Any

from django import forms

from buttonmen.formats.chaos import Chaos
from buttonmen.formats.tag_team import MAX_MATCH_ROUNDS
from games.setup import seat_offers
from games.setup.actions import SeatRequest
from games.web.game_setup_fields import CountField, NumberField, PlayerField
from games.web.lobby.forms.base import NewGameForm, casual_field


class MultiplayerForm(NewGameForm):
    """A form with a player's name for each seat. Players choose buttons when they take a seat."""

    def prepare_fields(self) -> None:
        for number, team in enumerate(self._teams):
            field = PlayerField(label=seat_offers.seat_label(number, team))
            field.widget.attrs["placeholder"] = "Open to anyone"
            self.fields[seat_field_name(number)] = field
        self.initial.setdefault("seat_1", self.host.username)
        self.initial.setdefault("seat_2", self.initial.get("opponent"))

    @property
    def _teams(self) -> tuple[int | None, ...]:
        """Return each seat's team number, or None for a referee."""
        return self.preset.format.teams(self.preset.seats)

    @property
    def sides(self) -> list[tuple[seat_offers.SeatGroup, list[forms.BoundField]]]:
        """Return the seats' fields, grouped by team."""
        sides = seat_offers.seat_groups(self._teams)
        return [
            (side, [self[seat_field_name(number)] for number in side.numbers]) for side in sides
        ]

    def clean(self) -> None:
        players = [
            self.cleaned_data.get(seat_field_name(number)) for number in range(self.preset.seats)
        ]
        if self.host not in players and not self.errors:
            self.add_error(None, f"Put your own name, {self.host}, on one of the seats.")
        for number, player in enumerate(players):
            if player and number >= self._seat_count:
                self.add_error(
                    seat_field_name(number), f"A game for {self._seat_count} has no such seat."
                )

    @property
    def _seat_count(self) -> int:
        return int(self.cleaned_data.get("players", self.preset.seats))

    def places(self) -> list[SeatRequest]:
        """Return a request for each seat, with its named player and no button."""
        return [
            SeatRequest(self.cleaned_data[seat_field_name(number)])
            for number in range(self._seat_count)
        ]


def seat_field_name(number: int) -> str:
    return f"seat_{number + 1}"


class TagTeamForm(MultiplayerForm):
    options_template = "games/web/lobby/options/tag_team.html"

    rounds = NumberField(
        "Rounds in the match",
        MAX_MATCH_ROUNDS,
        "rounds",
        help_text="It ends as soon as one team cannot be caught.",
        initial=3,
    )
    casual = casual_field("Both teams choose sizes again after every round, not only the losers.")

    def options(self) -> dict[str, Any]:
        return {"rounds": self.cleaned_data["rounds"]}


class ChaosForm(MultiplayerForm):
    options_template = "games/web/lobby/options/chaos.html"

    players = CountField("Players", Chaos.seatings, "players", initial=4)
    regain = forms.BooleanField(
        label="Regaining", help_text="A player outside may take back a lost die.", required=False
    )
    punk = forms.BooleanField(
        label="Punking",
        help_text="Players outside may attack each other. The format's author advises against it.",
        required=False,
    )

    def options(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("regain", "punk")}
