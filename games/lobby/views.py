"""Making a game, and its page until it starts."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.errors import Refused
from games.home import lists
from games.lobby.forms import BILLS
from games.lobby.gathering import Gathering
from games.lobby.inviting import InviteForm
from games.lobby.sitting import SeatForm
from games.models import Game
from games.requests import PlayerRequest, Request


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def new_game(request: PlayerRequest) -> HttpResponse:
    bill = BILLS.get(request.GET.get("format", "duel"))
    if bill is None:
        raise Http404
    if request.method == "POST":
        form = bill.form(bill, request.user, request.POST)
        if form.is_valid():
            try:
                return redirect(form.create())
            except Refused as refusal:
                form.add_error(None, str(refusal))
    else:
        form = bill.form(bill, request.user, initial=_suggested(request))
    context = {"form": form, "bills": BILLS, "rivals": lists.recent_rivals(request.user)}
    return render(request, "games/lobby/new.html", context)


def _suggested(request: Request) -> dict[str, str]:
    """What the link that led here has filled in."""
    return {name: value for name, value in request.GET.dict().items() if name != "token"}


def gathering(
    request: Request,
    game: Game,
    form: SeatForm | None = None,
    invitation: InviteForm | None = None,
) -> HttpResponse:
    """The page of a game that has not started. Like the table, it is public."""
    context: dict[str, object] = {"game": game, "gathering": Gathering(game, request.user)}
    if request.user.is_authenticated:
        context["form"] = form or SeatForm(game, request.user)
        context["invitation"] = invitation or InviteForm(game, request.user)
    template = "games/lobby/_gathering.html" if request.htmx else "games/lobby/gathering.html"
    return render(request, template, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def take_seat(request: PlayerRequest, pk: int) -> HttpResponse:
    games = Game.objects.with_seats()
    game = get_object_or_404(games, pk=pk)
    if request.method != "POST":
        return redirect(game)  # a refused form is shown at this address, and updates from it
    form = SeatForm(game, request.user, request.POST)
    if not form.is_valid():
        return gathering(request, game, form) if form.offers else redirect(game)
    try:
        return redirect(form.sit())
    except Refused as refusal:
        reason = str(refusal)
    # Somebody else may have got there first, so the form is drawn again from how things now stand.
    form = SeatForm(games.get(pk=pk), request.user, request.POST)
    if not form.offers:
        messages.error(request, reason)
        return redirect(game)
    form.add_error(None, reason)
    return gathering(request, form.game, form)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def invite(request: PlayerRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(Game.objects.with_seats(), pk=pk)
    if request.method != "POST":
        return redirect(game)  # as for `take_seat`
    form = InviteForm(game, request.user, request.POST)
    if form.is_valid():
        try:
            return redirect(form.send())
        except Refused as refusal:
            form.add_error(None, str(refusal))
    if form.seat_choices:
        return gathering(request, game, invitation=form)
    for reason in form.non_field_errors():
        messages.error(request, str(reason))
    return redirect(game)
