"""The vacation page and its form."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.clocks import vacation
from games.errors import Refused
from games.web.request_types import PlayerRequest


class VacationForm(forms.Form):
    days = forms.IntegerField(
        label="Days away", min_value=1, max_value=vacation.YEARLY_ALLOWANCE.days
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def vacation_page(request: PlayerRequest) -> HttpResponse:
    """Show the player's vacation allowance, and start or end a vacation on POST."""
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
    context = {
        "form": form,
        "left": vacation.days_left(player),
        "all": vacation.YEARLY_ALLOWANCE.days,
    }
    return render(request, "games/web/clocks/vacation.html", context)
