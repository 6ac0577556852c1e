"""The filters of the button search. An invalid filter is reported and ignored."""

from typing import Any

from django import forms
from django.db.models import Case, Q, When
from django.http import QueryDict
from django.utils.text import slugify
from django_filters import CharFilter, ChoiceFilter, Filter, FilterSet

from accounts.models import Player
from buttonmen.catalogue import fold
from games.catalogue.collecting import NOT_YET, Collector
from games.models import ButtonSet
from games.models.buttons import MAX_NAME_LENGTH, ButtonQuerySet
from games.models.games import Viewer
from games.web.picker.set_field import SetField
from games.web.rules.topics import SKILL_BY_SLUG

_OUR_TOWN = ("port", "dunnage")


def _name_has(word: str) -> Q:
    """Match the buttons or sets whose name has this folded word."""
    has_word = Q(folded_name__contains=word)
    if word.isascii() and (plain := slugify(word)):  # a slug has no accents or dots
        has_word |= Q(slug__contains=plain)
    return has_word


def _faction_choices() -> list[tuple[str, str]]:
    sets = ButtonSet.objects.filter(enabled=True).exclude(faction="")
    labels = {
        faction: name if name == faction else f"{name} ({faction})"
        for name, faction in sets.values_list("name", "faction")
    }
    return list(labels.items())


def _ask_to_sign_in(goal: str) -> None:
    raise forms.ValidationError(f"Sign in to see the buttons that you have not yet {goal}.")


def dropdown_options(label: str, error: str) -> dict[str, Any]:
    """Return the arguments for a choice filter with an "Any" option and this error message."""
    return {"label": label, "empty_label": "Any", "error_messages": {"invalid_choice": error}}


class SetFilter(Filter):
    field_class = SetField


class ButtonFilter(FilterSet):
    q = CharFilter(
        method="by_name",
        label="Name or set",
        max_length=MAX_NAME_LENGTH,
        error_messages={"max_length": f"No name is longer than {MAX_NAME_LENGTH} characters."},
        widget=forms.SearchInput({"placeholder": "Avis, Hammer…", "autocomplete": "off"}),
    )
    set = SetFilter(
        to_field_name="slug",
        **dropdown_options("Set", "There is no set called “%(value)s”."),
    )
    skill = ChoiceFilter(
        method="by_skill",
        choices=[(slug, skill.name) for slug, skill in SKILL_BY_SLUG.items()],
        **dropdown_options("Skill", "There is no skill called “%(value)s”."),
    )
    faction = ChoiceFilter(
        "set__faction",
        choices=_faction_choices,
        **dropdown_options("Fight City faction", "There is no faction called “%(value)s”."),
    )
    legal = ChoiceFilter(
        method="by_legality",
        choices=[("yes", "Legal"), ("no", "Not legal")],
        **dropdown_options("In tournaments", "Tournament legality is yes or no, not “%(value)s”."),
    )
    playable = ChoiceFilter(
        method="by_playability",
        choices=[("yes", "Playable"), ("no", "Waiting")],
        **dropdown_options("Playable or waiting", "Playable is yes or no, not “%(value)s”."),
    )
    not_yet = ChoiceFilter(
        method="by_collecting",
        choices=list(NOT_YET.items()),
        **dropdown_options("Collecting", "Not yet is played or beaten, not “%(value)s”."),
    )

    def __init__(self, query: QueryDict, buttons: ButtonQuerySet, viewer: Viewer) -> None:
        super().__init__(query, buttons)
        self.viewer = viewer
        if not viewer.is_authenticated:
            field = self.form.fields["not_yet"]
            field.widget = forms.HiddenInput()
            field.validators.append(_ask_to_sign_in)

    def by_collecting(self, buttons: ButtonQuerySet, field: str, goal: str) -> ButtonQuerySet:
        assert isinstance(self.viewer, Player)
        return Collector(self.viewer).not_yet(goal, buttons.filter(waits_for=""))

    def by_name(self, buttons: ButtonQuerySet, field: str, text: str) -> ButtonQuerySet:
        """Keep buttons with every word in their name or their set's. Their own names rank first."""
        in_own_name = Q(pk__isnull=False)
        for word in fold(text).split():
            has_word = _name_has(word)
            in_set = has_word | Q(is_original=True) if word in _OUR_TOWN else has_word
            buttons = buttons.filter(has_word | Q(set__in=ButtonSet.objects.filter(in_set)))
            in_own_name &= has_word
        starts = Q(folded_name__startswith=fold(text))
        rank = Case(When(starts, then=0), When(in_own_name, then=1), default=2)
        return buttons.order_by(rank, "folded_name")

    def by_skill(self, buttons: ButtonQuerySet, field: str, slug: str) -> ButtonQuerySet:
        return buttons.with_skill(SKILL_BY_SLUG[slug])

    def by_legality(self, buttons: ButtonQuerySet, field: str, answer: str) -> ButtonQuerySet:
        return buttons.filter(tournament_legal=answer == "yes")

    def by_playability(self, buttons: ButtonQuerySet, field: str, answer: str) -> ButtonQuerySet:
        return buttons.playable() if answer == "yes" else buttons.exclude(waits_for="")
