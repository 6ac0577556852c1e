"""The form of notification preferences: delivery by kind, digest, quiet hours and time zone."""

from typing import Any

from django import forms

from accounts import time_zones
from accounts.models import Player
from accounts.safety.moderators import is_moderator
from notifications.models.preferences import DELIVERY_WITHOUT_DIGEST, Delivery

HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]
KIND_LABELS = {
    "turn": "It is your turn",
    "challenge": "You are challenged",
    "start": "A game starts",
    "end": "A game ends, or there is news of your personal button",
    "deadline": "Your time runs short or is changed, or an opponent's runs out",
    "tournament": "A tournament has news for you",
    "reply": "A forum thread that you follow has a reply",
    "mention": "You are mentioned in the forum",
    "message": "You get a private message",
    "report": "Something is reported to the moderators",
}
# A form that lacks one of these leaves it as it was.
_OPTIONAL_KINDS = ("reply", "mention", "message", "report")


def kind_labels(player: Player) -> dict[str, str]:
    """Return the label of each kind of notice that this player can get and turn off."""
    hidden = None if is_moderator(player) else "report"
    return {kind: label for kind, label in KIND_LABELS.items() if kind != hidden}


def _delivery_field(
    kind: str, choices: list[tuple[str, Any]] = Delivery.choices
) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=KIND_LABELS[kind],
        choices=choices,
        widget=forms.RadioSelect,
        required=kind not in _OPTIONAL_KINDS,
    )


def _quiet_hour_field(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=[("", "None"), *HOURS], coerce=int, empty_value=None, required=False
    )


class PreferencesForm(forms.Form):
    turn = _delivery_field("turn")
    challenge = _delivery_field("challenge")
    start = _delivery_field("start")
    end = _delivery_field("end")
    deadline = _delivery_field("deadline", DELIVERY_WITHOUT_DIGEST)
    tournament = _delivery_field("tournament")
    reply = _delivery_field("reply")
    mention = _delivery_field("mention")
    message = _delivery_field("message")
    report = _delivery_field("report")
    digest_hour = forms.TypedChoiceField(
        label="Daily digest at",
        choices=HOURS,
        coerce=int,
        help_text="One mail a day with all that you set to Digest, most urgent first.",
    )
    quiet_from = _quiet_hour_field("Quiet from")
    quiet_until = _quiet_hour_field("Quiet until")
    time_zone = forms.ChoiceField(
        required=False,
        help_text="For these hours, and for every time that the site shows.",
        error_messages={"invalid_choice": "Choose a time zone from the list."},
    )

    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for kind in KIND_LABELS.keys() - kind_labels(player):
            del self.fields[kind]
        names = time_zones.canonical_names() | {self.initial["time_zone"], self["time_zone"].data}
        self.fields["time_zone"].choices = [  # type: ignore[attr-defined]
            ("", "Ask my browser"),
            *((name, name.replace("_", " ")) for name in sorted(names & time_zones.names())),
        ]

    def kinds(self) -> list[forms.BoundField]:
        """Return the delivery field of each kind of notice."""
        return [self[kind] for kind in KIND_LABELS if kind in self.fields]

    def clean(self) -> None:
        for kind in _OPTIONAL_KINDS:
            if self.cleaned_data.get(kind) == "":
                del self.cleaned_data[kind]
        if self.has_error("quiet_from") or self.has_error("quiet_until"):
            return
        start, end = self.cleaned_data["quiet_from"], self.cleaned_data["quiet_until"]
        if (start is None) != (end is None):
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, "Quiet hours need both a start and an end.")
        elif start is not None and start == end:
            self.add_error("quiet_until", "Quiet hours must end at another hour than they start.")
