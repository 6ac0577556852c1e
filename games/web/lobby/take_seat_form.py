"""The form with which a player takes one or more seats and chooses their buttons."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from accounts.models import Player
from games.models import Game
from games.setup import seat_offers
from games.setup.actions import take_seat
from games.web.game_setup_fields import ButtonField, CollectionField
from games.web.picker.button_menu import ButtonMenu

ANY_SEAT = "any"

_BUTTON_FIELD_LABELS = {
    "button": "Your button",
    "button_2": "Your second button",
    "button_3": "Your third button",
}


class TakeSeatForm(forms.Form):
    """Seats and buttons. `take_seat` checks that the seats are still free, with the game locked."""

    seats = forms.RegexField(
        rf"^({ANY_SEAT}|\d\d?(-\d\d?){{0,2}})$",
        required=False,
        error_messages={"invalid": "This game has no such seat."},
    )

    def __init__(
        self, game: Game, player: Player, sent: QueryDict | None = None, key: str = ""
    ) -> None:
        super().__init__(sent)
        self.game, self.player, self.key = game, player, key
        self.offers = seat_offers.offers(game, player, key)
        self.initial["seats"] = self.offers[0].key if len(self.offers) == 1 else ANY_SEAT
        menu = ButtonMenu.within(player, game.limits)
        for name, label in _BUTTON_FIELD_LABELS.items():
            self.fields[name] = field = ButtonField(label=label, required=False)
            field.offer_menu(menu)
        # Only the first button is always needed, so the browser requires only that one.
        self.fields["button"].widget.attrs["required"] = True
        if game.buttons_each > 1 and self._max_buttons_needed:
            self.fields["button"] = field = CollectionField(game.buttons_each)
            field.offer_menu(menu)

    @property
    def seat_choices(self) -> list[tuple[str, str]]:
        choices = [(offer.key, offer.label) for offer in self.offers]
        if len(choices) == 1 or self.game.seats_of(self.player):
            return choices
        return [(ANY_SEAT, "Any seat"), *choices]

    @property
    def pickers(self) -> list[forms.BoundField]:
        """Return as many button fields as the largest group of seats on offer needs."""
        return [self[name] for name in _BUTTON_FIELD_LABELS][: self._max_buttons_needed]

    @property
    def _max_buttons_needed(self) -> int:
        wanted = (sum(not seat.button_name for seat in offer.seats) for offer in self.offers)
        return max(wanted, default=0)

    def clean_seats(self) -> Sequence[int]:
        key = self.cleaned_data["seats"]
        return () if key in ("", ANY_SEAT) else sorted(map(int, key.split("-")))

    def save(self) -> Game:
        buttons = (self.cleaned_data[name] for name in _BUTTON_FIELD_LABELS)
        numbers = self.cleaned_data["seats"]
        return take_seat(self.game.pk, self.player, *buttons, numbers=numbers, key=self.key)
