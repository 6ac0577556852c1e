"""The JSON replies to a picker's search, and to a text box that suggests names."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Case, QuerySet, When
from django.http import HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import allow_guests
from buttonmen.catalogue import fold
from buttonmen.order import ALL_SKILLS
from games.catalogue.collecting import NOT_YET, Collector
from games.catalogue.workshop import workshop_of
from games.models import Button, ButtonSet
from games.models.button_limits import ButtonLimits
from games.web.picker.button_menu import PAGE_LENGTH, ButtonMenu, menu_items
from games.web.picker.button_search import MAX_SEARCH_LENGTH, by_set, matching
from games.web.picker.set_field import SetField
from games.web.request_types import PlayerRequest, Request

MAX_SUGGESTIONS = 20
MAX_START = 1_000_000


class TextForm(forms.Form):
    q = forms.CharField(required=False, max_length=MAX_SEARCH_LENGTH)


class SearchForm(TextForm):
    not_yet = forms.MultipleChoiceField(choices=NOT_YET, required=False)
    start = forms.IntegerField(required=False, min_value=0, max_value=MAX_START)
    shuffle = forms.BooleanField(required=False)


class LimitsForm(forms.Form):
    """A game's limits, named as the new-game form names them."""

    only_set = SetField(required=False)
    only_skill = forms.ChoiceField(
        choices=[(skill.name, skill.name) for skill in ALL_SKILLS], required=False
    )
    only_legal = forms.BooleanField(required=False)
    only_originals = forms.BooleanField(required=False)
    no_extra_skills = forms.BooleanField(required=False)

    def limits(self) -> ButtonLimits:
        data = self.cleaned_data
        return ButtonLimits(
            set=data["only_set"] and data["only_set"].pk,
            skill=data["only_skill"],
            tournament_legal=data["only_legal"],
            originals=data["only_originals"],
            no_extra_skills=data["no_extra_skills"],
        )


@require_safe
@never_cache
@allow_guests
@login_required
def button_search(request: PlayerRequest) -> HttpResponse:
    """Answer a picker's search among the player's buttons within a game's limits."""
    form = LimitsForm(request.GET)
    if not form.is_valid():
        return _refusal(form)
    return search_reply(request, ButtonMenu.within(request.user, form.limits()))


def search_reply(request: PlayerRequest, menu: ButtonMenu) -> HttpResponse:
    """Return one page of the menu's buttons that fit the query, and how many fit in all."""
    form = SearchForm(request.GET)
    if not form.is_valid():
        return _refusal(form)
    text, start = form.cleaned_data["q"], form.cleaned_data["start"] or 0
    found = matching(menu.usable, text) if text else by_set(menu.offered)
    for goal in set(form.cleaned_data["not_yet"]):
        found = Collector(request.user).not_yet(goal, found)
    if form.cleaned_data["shuffle"]:
        found = found.for_random_draw().order_by("?")
    items = menu_items(found[start : start + PAGE_LENGTH], request.user)
    count = start + len(items) if 0 < len(items) < PAGE_LENGTH else found.count()
    return JsonResponse({"buttons": [item._asdict() for item in items], "count": count})


@require_safe
@never_cache
def button_names(request: Request) -> HttpResponse:
    """Suggest names from the catalogue and the viewer's own workshop."""
    buttons = Button.objects.listed()
    if request.user.is_authenticated:
        buttons |= workshop_of(request.user)
    return _suggestions(request, buttons)


@require_safe
@never_cache
def set_names(request: Request) -> HttpResponse:
    """Suggest the names of enabled sets."""
    return _suggestions(request, ButtonSet.objects.filter(enabled=True))


def _suggestions(request: Request, named: QuerySet[Any]) -> HttpResponse:
    form = TextForm(request.GET)
    if not form.is_valid():
        return _refusal(form)
    text = fold(form.cleaned_data["q"])
    prefix_first = Case(When(folded_name__startswith=text, then=0), default=1)
    found = named.filter(folded_name__contains=text).order_by(prefix_first, "folded_name")
    return JsonResponse({"names": list(found.values_list("name", flat=True)[:MAX_SUGGESTIONS])})


def _refusal(form: forms.Form) -> HttpResponse:
    reasons = (str(error) for errors in form.errors.values() for error in errors)
    return JsonResponse({"error": " ".join(reasons)}, status=HTTPStatus.BAD_REQUEST)
