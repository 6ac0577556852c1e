"""Views that the new duel form calls: the odds of a match-up, and picking a fair opponent."""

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
from games.models import Button
from games.models.button_limits import ButtonLimits
from games.web.game_setup_fields import ButtonField
from games.web.lobby.forms import PRESETS
from games.web.request_types import PlayerRequest
from stats.buttons.matchup_odds import estimate_chance, fair_opponent, has_few_games

MAX_ANSWER_LENGTH = 200  # the form's values are sent back in a URL


def odds_context(player: Player, own_choice: Any, other_choice: Any) -> dict[str, Any]:
    """Return the template context for the odds between two choices from the button picker."""
    field = ButtonField(required=False)
    field.offer(player)
    try:
        own, other = field.clean(own_choice), field.clean(other_choice)
    except ValidationError:
        return {"chance": None}
    if isinstance(own, Button) and isinstance(other, Button):
        chance, rough = estimate_chance(own, other), has_few_games([own.pk, other.pk])
        return {"own": own, "other": other, "chance": chance, "is_rough": rough}
    return {"chance": None}


@require_safe
@login_required
def odds(request: PlayerRequest) -> HttpResponse:
    """Render the fragment that shows the odds between the two chosen buttons."""
    choices = request.GET.get("button"), request.GET.get("opponent_button")
    return render(request, "stats/buttons/_odds.html", odds_context(request.user, *choices))


@require_POST
@login_required
def pick_fair_opponent(request: PlayerRequest) -> HttpResponse:
    """Redirect to the form as it was filled in, with a fair button chosen for the opponent."""
    bill = PRESETS["duel"]
    form = bill.form(bill, request.user, request.POST)
    form.is_valid()  # the rest of it may be unfinished
    typed = {
        name: request.POST[name][:MAX_ANSWER_LENGTH]
        for name in form.fields
        if name in request.POST and name != "token"
    }
    if isinstance(own := form.cleaned_data.get("button"), Button):
        typed["button"] = str(own.pk)  # it may have been given by name
    try:
        typed["opponent_button"] = str(_fair_opponent_id(form.cleaned_data))
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return redirect(f"{reverse('new_game')}?{urlencode(typed)}")
    return redirect(f"{reverse('new_game')}?{urlencode(typed)}#id_opponent")


def _fair_opponent_id(data: dict[str, Any]) -> int:
    """Return the id of a button that evenly matches the form's own, or raise `Refused`."""
    if not isinstance(own := data.get("button"), Button):
        raise Refused("Choose your own button first, and a fair opponent can be found for it.")
    limits = ButtonLimits.of(
        data.get("only_set"), data.get("only_skill", ""), data["only_legal"], data["only_originals"]
    )
    return fair_opponent(own, limits)
