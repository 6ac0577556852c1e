"""What statistics add to the form for a new duel."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from games.errors import Refused
from games.fields import ButtonField
from games.lobby.forms import BILLS
from games.models import Button
from games.models.limits import Limits
from games.requests import PlayerRequest
from stats.buttons.odds import estimate, fair_opponent, is_rough

LONGEST_ANSWER = 200  # what is typed travels back in an address


def odds_of_choices(player: Player, own_choice: Any, other_choice: Any) -> dict[str, Any]:
    field = ButtonField(required=False)
    field.offer(player)
    try:
        own, other = field.clean(own_choice), field.clean(other_choice)
    except ValidationError:
        return {"chance": None}
    if isinstance(own, Button) and isinstance(other, Button):
        chance, rough = estimate(own, other), is_rough([own.pk, other.pk])
        return {"own": own, "other": other, "chance": chance, "is_rough": rough}
    return {"chance": None}


@require_safe
@login_required
def odds(request: PlayerRequest) -> HttpResponse:
    choices = request.GET.get("button"), request.GET.get("opponent_button")
    return render(request, "stats/buttons/_odds.html", odds_of_choices(request.user, *choices))


@require_POST
@login_required
def pick_fair_opponent(request: PlayerRequest) -> HttpResponse:
    """Back to the form as it was filled in, with their button chosen."""
    bill = BILLS["duel"]
    form = bill.form(bill, request.user, request.POST)
    form.is_valid()  # the rest of it may be unfinished
    typed = {
        name: request.POST[name][:LONGEST_ANSWER]
        for name in form.fields
        if name in request.POST and name != "token"
    }
    try:
        typed["opponent_button"] = str(_fair_choice(form.cleaned_data))
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect(f"{reverse('new_game')}?{urlencode(typed)}")
    return redirect(f"{reverse('new_game')}?{urlencode(typed)}#id_opponent")


def _fair_choice(data: dict[str, Any]) -> int:
    if not isinstance(own := data.get("button"), Button):
        raise Refused("Choose your own button first, and a fair opponent can be found for it.")
    limits = Limits.of(data.get("only_set"), data.get("only_skill", ""), data["only_legal"])
    return fair_opponent(own, limits)
