"""The page on which a player follows their progress to a personal button, and designs it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from analysis.jobs.actions import LIMITS
from analysis.models import Job, PersonalButton
from analysis.personal_button import catalogue_entry, checking, earning
from analysis.strength import results
from analysis.strength.report import StrengthReport
from games.errors import Refused
from games.web.request_types import PlayerRequest
from games.web.workshop.forms import ButtonForm
from games.web.workshop.views import preview_context


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def personal_button(request: PlayerRequest) -> HttpResponse:
    """Show the player's progress, design, check or button. A POST submits a design."""
    player, is_submitting = request.user, request.method == "POST"
    own = PersonalButton.objects.filter(player=player).first()
    last = own.recipe if own else ""
    recipe = (request.POST if is_submitting else request.GET).get("recipe", last)
    typed = {"name": player.username, "recipe": recipe}
    form = ButtonForm(typed if is_submitting else None, initial=typed)
    if form.is_valid():
        try:
            checking.submit(player, form.cleaned_data["recipe"])
            return redirect("personal_button")
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = preview_context(typed)
    context |= {
        "draft": catalogue_entry.draft(player, context["draft"].recipe),
        "form": form,
        "own": own,
        "games": earning.GAMES_NEEDED if own else earning.games_counted(player),
        "needed": earning.GAMES_NEEDED,
        "min_moves": earning.MIN_MOVES,
        "check": StrengthReport(own.job if own else None),
        "check_games": f"{results.CHECK.games:,}",
        "checks_a_day": LIMITS[Job.Kind.CHECK].count,
        "failure": checking.failure_of(own.job) if own and own.job else "",
    }
    if request.htmx and request.htmx.target == "preview":
        return render(request, "games/web/workshop/_preview_response.html", context)
    return render(request, "analysis/personal_button.html", context)
