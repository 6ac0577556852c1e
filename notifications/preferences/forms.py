from typing import Any

from django import forms

from accounts import zones
from notifications.models.preferences import URGENT, Delivery

HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]
TOPICS = {
    "turn": "It is your turn",
    "challenge": "You are challenged",
    "start": "A game starts",
    "end": "A game ends",
    "deadline": "Your time runs short or is changed, or an opponent's runs out",
    "tournament": "A tournament has news for you",
}


def _delivery(kind: str, choices: list[tuple[str, Any]] = Delivery.choices) -> forms.ChoiceField:
    return forms.ChoiceField(label=TOPICS[kind], choices=choices, widget=forms.RadioSelect)


def _quiet_hour(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=[("", "None"), *HOURS], coerce=int, empty_value=None, required=False
    )


class PreferencesForm(forms.Form):
    turn = _delivery("turn")
    challenge = _delivery("challenge")
    start = _delivery("start")
    end = _delivery("end")
    deadline = _delivery("deadline", URGENT)
    tournament = _delivery("tournament")
    digest_hour = forms.TypedChoiceField(
        label="Daily digest at",
        choices=HOURS,
        coerce=int,
        help_text="One mail a day with all that you set to Digest, most urgent first.",
    )
    quiet_from = _quiet_hour("Quiet from")
    quiet_until = _quiet_hour("Quiet until")
    time_zone = forms.ChoiceField(
        required=False,
        help_text="For these hours, and for every time that the site shows.",
        error_messages={"invalid_choice": "Choose a time zone from the list."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = zones.places() | {self.initial["time_zone"], self["time_zone"].data}
        self.fields["time_zone"].choices = [  # type: ignore[attr-defined]
            ("", "Ask my browser"),
            *((name, name.replace("_", " ")) for name in sorted(names & zones.names())),
        ]

    def kinds(self) -> list[forms.BoundField]:
        return [self[kind] for kind in TOPICS]

    def clean(self) -> None:
        if self.has_error("quiet_from") or self.has_error("quiet_until"):
            return
        start, end = self.cleaned_data["quiet_from"], self.cleaned_data["quiet_until"]
        if (start is None) != (end is None):
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, "Quiet hours need both a start and an end.")
        elif start is not None and start == end:
            self.add_error("quiet_until", "Quiet hours must end at another hour than they start.")
