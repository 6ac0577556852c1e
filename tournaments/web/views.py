"""The tournament pages. Anyone may read them, and signing in is needed only to take part."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.errors import Refused
from games.web.picker.search_views import search_reply
from games.web.request_types import PlayerRequest, Request
from tournaments import actions, queries
from tournaments.errors import BadSettings
from tournaments.models import Tournament
from tournaments.web.forms import InviteForm, LineUpForm, line_up_menu
from tournaments.web.new_tournament_form import NewTournamentForm
from tournaments.web.tournament_page import TournamentPage

PAGE_LENGTH = 20


@require_safe
@never_cache
def index(request: Request) -> HttpResponse:
    """List the viewer's own tournaments, and the open, running and finished ones."""
    own = queries.under_way_for(request.user) if request.user.is_authenticated else []
    others = queries.all_tournaments().exclude(pk__in=[each.pk for each in own])
    lists = {
        "open": others.filter(status=Tournament.Status.OPEN).order_by("by_invitation", "-pk"),
        "running": others.filter(status=Tournament.Status.RUNNING),
        "finished": queries.finished_tournaments(),
    }
    pages = {
        name: Paginator(found, PAGE_LENGTH).get_page(request.GET.get(name))
        for name, found in lists.items()
    }
    return render(request, "tournaments/index.html", {"own": own, **pages})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def new(request: PlayerRequest) -> HttpResponse:
    """Show the form for a new tournament, and create it on a valid POST."""
    form = NewTournamentForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(form.create(request.user))
        except BadSettings as refusal:
            for field, reason in refusal.problems.items():
                form.add_error(field, reason)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "tournaments/new.html", {"form": form})


@require_safe
@never_cache
def event(request: Request, pk: int) -> HttpResponse:
    """Show one tournament."""
    return render_tournament(request, get_object_or_404(Tournament, pk=pk), InviteForm())


def render_tournament(
    request: Request,
    tournament: Tournament,
    invitation: InviteForm,
    line_up: LineUpForm | None = None,
) -> HttpResponse:
    """Render a tournament's page, or only its live part for an htmx request."""
    page = TournamentPage(tournament, request.user, request.GET.get("round", ""))
    context = {"tournament": tournament, "page": page, "invitation": invitation}
    if request.user.is_authenticated and "enter" in page.participation.may:
        context["line_up"] = line_up or LineUpForm(tournament, request.user, page.participation)
    template = "tournaments/_event.html" if request.htmx else "tournaments/event.html"
    return render(request, template, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def line_up(request: PlayerRequest, pk: int) -> HttpResponse:
    """Show the form for the player's line-up of buttons, and save it on a valid POST."""
    tournament = get_object_or_404(Tournament, pk=pk)
    participation = queries.participation_of(tournament, request.user)
    if "change_buttons" not in participation.may:
        messages.error(request, "You have no button left to choose in this tournament.")
        return redirect(tournament)
    data = request.POST if request.method == "POST" else None
    form = LineUpForm(tournament, request.user, participation, data)
    if form.is_valid():
        try:
            return redirect(actions.change_buttons(pk, request.user, form.buttons))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "tournaments/line_up.html", {"tournament": tournament, "form": form})


@require_safe
@never_cache
@login_required
def button_search(request: PlayerRequest, pk: int) -> HttpResponse:
    """Answer a picker's search among the buttons that the player may still line up."""
    tournament = get_object_or_404(Tournament, pk=pk)
    used = queries.participation_of(tournament, request.user).used
    return search_reply(request, line_up_menu(tournament, request.user, used))
