from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from games.clocks import vacation
from games.errors import Refused
from games.models import Game
from games.requests import PlayerRequest


class VacationForm(forms.Form):
    days = forms.IntegerField(label="Days away", min_value=1, max_value=vacation.ALLOWANCE.days)


@require_POST
@login_required
def past_deadline(
    request: PlayerRequest, pk: int, action: Callable[[int, Player], Game]
) -> HttpResponse:
    game = get_object_or_404(Game, pk=pk)
    try:
        action(game.pk, request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(game)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def vacation_page(request: PlayerRequest) -> HttpResponse:
    player = request.user
    if "end" in request.POST:
        vacation.end_vacation(player.pk)
        return redirect("vacation")
    form = VacationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            vacation.begin_vacation(player.pk, form.cleaned_data["days"])
            return redirect("vacation")
        except Refused as refusal:
            form.add_error("days", str(refusal))
    context = {"form": form, "left": vacation.days_left(player), "all": vacation.ALLOWANCE.days}
    return render(request, "games/clocks/vacation.html", context)
