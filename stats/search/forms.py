"""The form for searching finished games."""

from datetime import date

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict

from buttonmen.catalogue import fold
from buttonmen.formats import FORMATS
from games.catalogue.workshop import workshop_of
from games.models import Button, Game, Seat
from games.models.buttons import ButtonQuerySet
from games.models.games import Viewer
from stats.lookups.buttons import ButtonNameField, find_catalogue_button, no_such_button
from stats.lookups.players import PlayerNameField
from stats.models import Summary
from stats.search.queries import GameSearch, WantedButton

_NO_SUCH_PAGE = "That page of results does not exist. Search again."


def _date_field(label: str) -> forms.DateField:
    message = "Give a date from 1999 to 2999, like 2026-03-31."
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(1999, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
        error_messages=dict.fromkeys(["invalid", "min_value", "max_value"], message),
    )


class SearchForm(forms.Form):
    """Cleans to the fields of a `GameSearch`. No error reveals another player's private game."""

    player = PlayerNameField("Player")
    opponent = PlayerNameField("Their opponent")
    button = ButtonNameField("Button")
    format = forms.ChoiceField(
        choices=[("", "Any"), *((name, each.title) for name, each in FORMATS.items())],
        required=False,
        error_messages={"invalid_choice": "Choose one of the formats listed."},
    )
    result = forms.ChoiceField(
        choices=[("", "Any"), *Seat.Result.choices],
        required=False,
        error_messages={"invalid_choice": "Choose won, lost or drawn."},
    )
    since = _date_field("From")
    until = _date_field("To")
    before = forms.ModelChoiceField(
        Summary.objects.all(),
        to_field_name="game__id",
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": _NO_SUCH_PAGE},
    )

    def __init__(self, query: QueryDict, viewer: Viewer) -> None:
        super().__init__(query)
        self.viewer = viewer

    def _own_workshop_buttons(self) -> ButtonQuerySet:
        return workshop_of(self.viewer) if self.viewer.is_authenticated else Button.objects.none()

    def clean_button(self) -> WantedButton | None:
        if not (name := self.cleaned_data["button"]):
            return None
        today = (
            find_catalogue_button(name),
            self._own_workshop_buttons().filter(folded_name=fold(name)).first(),
        )
        wanted = WantedButton(fold(name), tuple(button.pk for button in today if button))
        if wanted.current_ids or GameSearch(button=wanted, viewer=self.viewer).latest(1)[0]:
            return wanted
        raise no_such_button(name)

    def clean_before(self) -> Summary | None:
        last: Summary | None = self.cleaned_data["before"]
        if last and not Game.objects.visible_to(self.viewer).filter(pk=last.game_id).exists():
            raise forms.ValidationError(_NO_SUCH_PAGE)
        return last

    def clean(self) -> None:
        if "before" in self.errors:
            self.add_error(None, _NO_SUCH_PAGE)  # a hidden field has nowhere to show it
        if self.errors:
            return
        data = self.cleaned_data
        if data["opponent"] and not data["player"]:
            self.add_error("opponent", "Name the player too.")
        if data["result"] and not (data["player"] or data["button"]):
            self.add_error("result", "Name the player or the button that had this result.")
        if data["since"] and data["until"] and data["since"] > data["until"]:
            self.add_error("until", "This is before the first date.")
