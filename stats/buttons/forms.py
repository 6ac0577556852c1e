"""Filter forms for the button statistics pages. An invalid filter is explained and ignored."""

from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from buttonmen.catalogue import fold
from buttonmen.formats import FORMATS
from buttonmen.formats.duel import Duel
from games.models import Button, ButtonSet
from games.models.buttons import ButtonQuerySet
from games.web.picker.set_field import SetSelect
from games.web.rules.topics import SKILL_BY_SLUG
from stats.lookups.buttons import CatalogueButtonField, catalogue_buttons

MAX_GAMES_FILTER = 1_000_000
PERIODS = {"": "All time", "1": "This month", "3": "Last 3 months", "12": "Last 12 months"}
# A seat in a Battle Royale has several buttons, so its result says little of any one.
_FORMATS = {name: each.title for name, each in FORMATS.items() if name != "royale"}


class _SlugOrNameField(forms.ChoiceField):
    """A choice field that accepts a slug or a name, in any letter case."""

    def to_python(self, value: Any) -> Any:
        if not (typed := super().to_python(value)):
            return typed
        choices = dict(self.choices)  # type: ignore[arg-type]
        by_name = {fold(name): slug for slug, name in choices.items()}
        by_slug = {fold(slug): slug for slug in choices}
        return (by_name | by_slug).get(fold(typed), typed)

    def prepare_value(self, value: Any) -> Any:
        return self.to_python(value)


def _choice_field(label: str, choices: Any, error: str, **options: Any) -> forms.ChoiceField:
    errors = {"invalid_choice": error}
    return _SlugOrNameField(
        label=label, choices=choices, required=False, error_messages=errors, **options
    )


def _set_choices() -> list[tuple[str, str]]:
    return [("", "Any"), *ButtonSet.objects.values_list("slug", "name")]


class FormatFilter(forms.Form):
    format = _choice_field(
        "Format", _FORMATS, "Buttons have no rates in a format called “%(value)s”."
    )

    def __init__(self, query: QueryDict) -> None:
        super().__init__(query)
        self.is_valid()
        self.chosen = {name: value for name, value in self.cleaned_data.items() if value != ""}

    @property
    def format_name(self) -> str:
        return str(self.chosen.get("format", Duel.name))

    @property
    def summary(self) -> str:
        return _FORMATS[self.format_name]


class PeriodFilter(FormatFilter):
    period = _choice_field("Period", PERIODS, "A period is 1, 3 or 12 months, not “%(value)s”.")
    legal = _choice_field(
        "In tournaments",
        {"": "Any", "yes": "Legal", "no": "Not legal"},
        "Tournament legality is yes or no, not “%(value)s”.",
    )

    @property
    def summary(self) -> str:
        return f"{super().summary}, {PERIODS[self.chosen.get('period', '')].lower()}"

    @property
    def since(self) -> date | None:
        """Return the period's first day. Periods are whole calendar months, including this one."""
        if "period" not in self.chosen:
            return None
        now = timezone.now()
        year, month = divmod(12 * now.year + now.month - int(self.chosen["period"]), 12)
        return date(year, month + 1, 1)

    def buttons(self) -> ButtonQuerySet:
        """Return the catalogue's buttons that pass the filters."""
        if "legal" in self.chosen:
            return catalogue_buttons().filter(tournament_legal=self.chosen["legal"] == "yes")
        return catalogue_buttons()


class ButtonFilter(PeriodFilter):
    set = _choice_field(
        "Set", _set_choices, "There is no set called “%(value)s”.", widget=SetSelect
    )
    skill = _choice_field(
        "Skill",
        {"": "Any"} | {slug: skill.name for slug, skill in sorted(SKILL_BY_SLUG.items())},
        "There is no skill called “%(value)s”.",
    )
    min_games = forms.IntegerField(
        label="Games, at least",
        min_value=0,
        max_value=MAX_GAMES_FILTER,
        required=False,
        widget=forms.NumberInput({"placeholder": 1}),
        error_messages=dict.fromkeys(
            ["invalid", "min_value", "max_value"],
            f"A minimum of games is a whole number from 0 to {MAX_GAMES_FILTER:,}.",
        ),
    )
    field_order = ["set", "skill", "legal"]

    @property
    def min_game_count(self) -> int:
        least = self.chosen.get("min_games")
        return 1 if least is None else least

    def buttons(self) -> ButtonQuerySet:
        buttons = super().buttons()
        if "set" in self.chosen:
            buttons = buttons.filter(set__slug=self.chosen["set"])
        if "skill" in self.chosen:
            buttons = buttons.with_skill(SKILL_BY_SLUG[self.chosen["skill"]])
        return buttons


class MatchUpForm(forms.Form):
    button = CatalogueButtonField("Button")
    against = CatalogueButtonField("Against")

    def clean(self) -> None:
        button, against = self.cleaned_data.get("button"), self.cleaned_data.get("against")
        if button and button == against:
            raise forms.ValidationError(
                "A mirror match is always even. Name two different buttons."
            )
        if bool(button) != bool(against) and not self.errors:
            self.add_error("against" if button else "button", "Name a second button.")

    def pair(self) -> tuple[Button, Button] | None:
        """Return the two buttons, or None if the form is empty or invalid."""
        if self.is_valid() and self.cleaned_data["button"]:
            return self.cleaned_data["button"], self.cleaned_data["against"]
        return None
