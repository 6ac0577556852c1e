"""The form that creates a tournament. `TournamentSettings` checks that it can be played."""

import hashlib
from dataclasses import fields
from typing import Any, NamedTuple
from uuid import uuid4

from django import forms
from django.db import transaction
from django.db.models.functions import Lower
from django.utils import timezone

from accounts.models import Player
from buttonmen.formats.duel import MAX_WINS_NEEDED
from games.models import ButtonSet
from games.play.deadlines import DAY
from games.web.game_setup_fields import CountField, RadioRowSelect
from games.web.lobby.forms.base import MINUTE
from games.web.picker.set_field import has_too_many_sets
from tournaments import actions, handicaps
from tournaments.errors import BadSettings
from tournaments.models import Tournament
from tournaments.models.tournaments import MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH
from tournaments.organiser_settings import MOVE_TIME_CHOICES, TournamentSettings
from tournaments.pairing import FORMATS, MIN_PLAYERS, RoundRobin, Swiss
from tournaments.web.name_list_fields import ButtonListField, PlayerListField, SetListField

SECTIONS = {
    "Who may enter": ["by_invitation", "guests"],
    "When it starts": ["start", "starts_at", "seeding"],
    "Games and the clock": ["wins_needed", "move_time", "allows_vacation"],
    "Buttons": [
        "buttons",
        "new_each_round",
        "handicap",
        "legal_only",
        "originals",
        "banned",
        "sets",
    ],
    "A few words for the poster": ["description"],
}


_FREE_TEXT_FIELDS = {"name", "description", "guests", "banned"}


class Section(NamedTuple):
    title: str
    fields: list[forms.BoundField]
    is_open: bool


def _radio_field(label: str, choices: Any, initial: str, help_text: str = "") -> forms.ChoiceField:
    errors = dict.fromkeys(["required", "invalid_choice"], "Choose one of these.")
    return forms.ChoiceField(
        label=label,
        choices=choices,
        initial=initial,
        help_text=help_text,
        widget=RadioRowSelect,
        error_messages=errors,
    )


def _checkbox_field(
    label: str, help_text: str = "", *, initial: bool = False
) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=initial, required=False)


class NewTournamentForm(forms.Form):
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH, error_messages={"required": "Give it a name."}
    )
    format = _radio_field(
        "Format", [(each.name, each.title) for each in FORMATS.values()], TournamentSettings.format
    )
    capacity = forms.IntegerField(
        label="Players",
        initial=TournamentSettings.capacity,
        help_text=f"Any number from {MIN_PLAYERS} to {Swiss.max_players}, or to "
        f"{RoundRobin.max_players} in a round robin. You can start with fewer.",
        error_messages={"required": "Say how many may play."},
    )
    swiss_rounds = forms.IntegerField(
        label="Rounds",
        required=False,
        help_text="Leave it empty for just enough to find a winner.",
    )
    plays_too = _checkbox_field("I am playing too", initial=True)

    by_invitation = _checkbox_field("By invitation only", "Anyone may still watch.")
    guests = PlayerListField(
        "Invite", "Players' names, with commas, spaces or lines between. You can invite more later."
    )

    start = _radio_field(
        "Start",
        Tournament.Start.choices,
        TournamentSettings.start,
        "You can always start it early.",
    )
    starts_at = forms.DateTimeField(
        label="Date and time",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        error_messages={
            "invalid": "Give a date and a time, such as 2031-05-17 19:30.",
            "ambiguous_timezone": "The clocks change at that time, so choose another.",
        },
    )
    seeding = _radio_field("Seeding", Tournament.Seeding.choices, TournamentSettings.seeding)

    wins_needed = CountField(
        "Rounds to win a game",
        range(1, MAX_WINS_NEEDED + 1),
        "rounds",
        TournamentSettings.wins_needed,
    )
    move_time = forms.TypedChoiceField(
        label="Time for each move",
        help_text="Running out forfeits the game, so nobody can hold the others up.",
        choices=[(span // MINUTE, words) for span, words in MOVE_TIME_CHOICES.items()],
        coerce=lambda minutes: int(minutes) * MINUTE,
        initial=3 * DAY // MINUTE,
        widget=RadioRowSelect,
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose one of these times."),
    )
    allows_vacation = _checkbox_field(
        "Vacation stops the clock", "A whole round then waits for one player."
    )

    buttons = _radio_field("Who picks them", Tournament.Buttons.choices, TournamentSettings.buttons)
    new_each_round = _checkbox_field("A new button each round", "Nobody plays the same one twice.")
    handicap = _checkbox_field("Handicap the stronger button", handicaps.RULE_TEXT)
    legal_only = _checkbox_field("Tournament-legal buttons", initial=TournamentSettings.legal_only)
    originals = _checkbox_field(
        "The fighters of Port Dunnage",
        "This site's own. Tick both to allow either kind, or neither to allow any button.",
    )
    banned = ButtonListField("Ban", "Buttons' names, with commas or lines between.")
    sets = forms.ModelMultipleChoiceField(
        ButtonSet.objects.filter(enabled=True).order_by(Lower("name")),
        label="Only from these sets",
        help_text="Tick none to allow them all.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    description = forms.CharField(
        max_length=MAX_DESCRIPTION_LENGTH, required=False, widget=forms.Textarea({"rows": 4})
    )
    token = forms.CharField(required=False, initial=uuid4, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zone = timezone.get_current_timezone_name().replace("_", " ")
        self.fields["starts_at"].help_text = f"In your time zone, which is {zone}."
        if has_too_many_sets():
            help_text = "Sets' names, with commas or lines between. Name none to allow them all."
            self.fields["sets"] = SetListField("Only from these sets", help_text)

    @property
    def sections(self) -> list[Section]:
        """Return the collapsible sections. One is open if any field in it is changed or invalid."""
        touched = {*self.errors, *self.changed_data} if self.is_bound else set()
        return [
            Section(title, [self[name] for name in names], not touched.isdisjoint(names))
            for title, names in SECTIONS.items()
        ]

    def clean(self) -> None:
        """Reset the fields that the style sheet hides because they do not apply."""
        data = self.cleaned_data
        applies = {
            "swiss_rounds": data.get("format") == Swiss.name,
            "starts_at": data.get("start") == Tournament.Start.AT_TIME,
            "allows_vacation": data.get("move_time", DAY) >= DAY,
            "handicap": data.get("buttons") != Tournament.Buttons.SAME,
        }
        for name, is_shown in applies.items():
            if not is_shown:
                self.errors.pop(name, None)
                data[name] = getattr(TournamentSettings, name)
        if self.errors and self.errors.keys() <= _FREE_TEXT_FIELDS:
            self._add_other_problems()

    def _add_other_problems(self) -> None:
        """Add the settings' own errors, so that one reply lists them all.

        They do not depend on the free-text fields that have failed.
        """
        for name, problem in self._settings(name="").problems().items():
            if name not in self.errors:
                self.add_error(name, problem)

    def _settings(self, **defaults: Any) -> TournamentSettings:
        """Return `TournamentSettings` from the valid fields, with `defaults` for the rest."""
        known = self.cleaned_data.keys() & {each.name for each in fields(TournamentSettings)}
        return TournamentSettings(**defaults | {name: self.cleaned_data[name] for name in known})

    @transaction.atomic
    def create(self, organiser: Player) -> Tournament:
        """Create the tournament, and enter the organiser if they are playing too."""
        data = self.cleaned_data
        if organiser in data["guests"] and not data["plays_too"]:
            why = "You need no invitation. To play, tick “I am playing too”."
            raise BadSettings({"guests": why})
        tournament = actions.create(
            organiser, self._settings(), self._request_key(), data["guests"]
        )
        if data["plays_too"] and tournament.is_open:
            actions.enter(tournament.pk, organiser)
        return tournament

    def _request_key(self) -> str:
        """Return a hash of the submitted data, so that repeated clicks make one tournament.

        Going back and changing a choice makes another.
        """
        return hashlib.sha256(repr([field.data for field in self]).encode()).hexdigest()
