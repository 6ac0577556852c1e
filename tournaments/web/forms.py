"""The forms on a tournament's pages: choosing buttons, inviting, and removing a player."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django import forms
from django.urls import reverse

from accounts.models import Player
from games.models import Button
from games.web.game_setup_fields import ButtonField
from games.web.picker.button_menu import ButtonMenu
from tournaments.allowed_and_dealt_buttons import allowed_in
from tournaments.models import Tournament
from tournaments.queries import Participation
from tournaments.web.name_list_fields import PlayerListField

MAX_ROUNDS_AHEAD = 20


def line_up_menu(tournament: Tournament, player: Player, used: Sequence[int]) -> ButtonMenu:
    """Return the menu of the buttons that the tournament allows, without those already used."""
    url = reverse("tournaments:button_search", args=[tournament.pk])
    return ButtonMenu(player, allowed_in(tournament).exclude(pk__in=used), url)


class LineUpForm(forms.Form):
    """A button picker for each round to come.

    Each field is named for its round, in case one is paired while the form is open. An entrant
    names only their first button, and may line up the rest once they are in.
    """

    def __init__(
        self, tournament: Tournament, player: Player, participation: Participation, data: Any = None
    ) -> None:
        super().__init__(data)
        menu = line_up_menu(tournament, player, participation.used)
        limit = MAX_ROUNDS_AHEAD if "change_buttons" in participation.may else 1
        count = min(tournament.longest_line_up, limit)
        ahead = range(tournament.round + 1, tournament.round + 1 + count)
        is_one = not tournament.new_each_round
        for number, chosen in zip_longest(ahead, participation.line_up[:count]):
            field = self.fields[f"round_{number}"] = ButtonField(
                "Choose a button" if count == 1 else "Leave it to the draw",
                label="Your button" if is_one else f"Your button for round {number}",
                required=count == 1,
                initial=chosen and chosen.id,
            )
            field.offer_menu(menu)

    def clean(self) -> None:
        is_named = [isinstance(self.cleaned_data.get(name), Button) for name in self.fields]
        for place, name in enumerate(self.fields):
            if not is_named[place] and any(is_named[place:]) and name not in self.errors:
                self.add_error(name, "A line-up has no gaps. Choose a button, or shuffle for one.")
                return

    @property
    def buttons(self) -> list[Button]:
        return [each for each in self.cleaned_data.values() if isinstance(each, Button)]


class InviteForm(forms.Form):
    guests = PlayerListField(
        "Players to invite",
        "With commas, spaces or lines between. Anyone who has declined or left is asked again.",
        required=True,
    )


class RemoveForm(forms.Form):
    player = forms.ModelChoiceField(
        Player.objects.all(),
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose a player to remove."),
    )
