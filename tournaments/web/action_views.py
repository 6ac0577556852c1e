"""The views for entering, leaving, inviting and the like. The actions check who is asking."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from buttonmen.english import listed_briefly
from games.errors import Refused
from games.web.request_types import PlayerRequest
from tournaments import actions
from tournaments.actions.checks import check_open, check_organiser
from tournaments.actions.organising import InvitationOutcome
from tournaments.models import Tournament
from tournaments.queries import Participation, participation_of
from tournaments.web.forms import InviteForm, LineUpForm, RemoveForm
from tournaments.web.name_list_fields import MAX_NAMES_IN_MESSAGE
from tournaments.web.views import render_tournament

ActionHandler = Callable[[PlayerRequest, Tournament], HttpResponse | None]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def run_action(request: PlayerRequest, pk: int, handler: ActionHandler) -> HttpResponse:
    """Run the handler on a POST, and redirect to the tournament unless it returns a page.

    A GET, which follows signing in, only redirects.
    """
    tournament = get_object_or_404(Tournament, pk=pk)
    try:
        if request.method == "POST" and (page := handler(request, tournament)):
            return page
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(tournament)


def simple_handler(action: Callable[[int, Player], Tournament]) -> ActionHandler:
    """Return a handler for an action that takes no form data."""

    def handler(request: PlayerRequest, tournament: Tournament) -> None:
        action(tournament.pk, request.user)

    return handler


def enter(request: PlayerRequest, tournament: Tournament) -> HttpResponse | None:
    buttons = []
    if tournament.is_open:  # otherwise the action gives a better error than a missing button
        form = LineUpForm(tournament, request.user, Participation(), request.POST)
        if not form.is_valid() and "enter" in participation_of(tournament, request.user).may:
            return render_tournament(request, tournament, InviteForm(), form)
        _refuse_if_invalid(form)
        buttons = form.buttons
    actions.enter(tournament.pk, request.user, buttons)
    return None


def remove(request: PlayerRequest, tournament: Tournament) -> None:
    _refuse_if_invalid(form := RemoveForm(request.POST))
    actions.remove(tournament.pk, request.user, form.cleaned_data["player"])
    messages.success(request, f"{form.cleaned_data['player']} has been removed.")


def start(request: PlayerRequest, tournament: Tournament) -> None:
    if actions.start(tournament.pk, request.user).is_running:  # otherwise its note says why not
        messages.success(request, "The tournament has started.")


def cancel(request: PlayerRequest, tournament: Tournament) -> None:
    actions.cancel(tournament.pk, request.user)
    messages.success(request, "The tournament is cancelled.")


def invite(request: PlayerRequest, tournament: Tournament) -> HttpResponse | None:
    """Invite the listed players. If the list is refused, show it again as it was typed."""
    check_organiser(tournament, request.user, "invite players")
    check_open(tournament)
    form = InviteForm(request.POST)
    if form.is_valid():
        try:
            invitations = actions.invite(tournament.pk, request.user, form.cleaned_data["guests"])
        except Refused as refusal:
            form.add_error("guests", str(refusal))
        else:
            names_self = request.user in form.cleaned_data["guests"]
            messages.info(request, _invitation_summary(tournament, invitations, names_self))
            return None
    return render_tournament(request, tournament, form)


def _invitation_summary(
    tournament: Tournament, invitations: InvitationOutcome, names_self: bool
) -> str:
    """Return what became of everyone who was named."""
    groups = {
        "Invited": invitations.sent,
        "Invited before, and yet to answer": invitations.waiting,
        "Already entered": invitations.entered,
    }
    sentences = [
        f"{what}: {listed_briefly(names, MAX_NAMES_IN_MESSAGE)}."
        for what, names in groups.items()
        if names
    ]
    if names_self:
        sentences.append("As the organiser, you need no invitation.")
    if invitations.sent and tournament.entries.playing().count() >= tournament.capacity:
        sentences.append("It is full, so an invited player can enter only if somebody leaves.")
    return " ".join(sentences)


def _refuse_if_invalid(form: forms.Form) -> None:
    """Raise `Refused` with the form's first error. Use it only where no typing can be lost."""
    for errors in form.errors.values():
        raise Refused(errors[0])
