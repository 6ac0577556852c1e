"""Making a game, and its page until it starts."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import COMPUTER_NAMES
from games.errors import Refused
from games.models import Game
from games.setup import actions, seating
from games.setup.actions.rematches import check_may_rematch
from games.web.access import visible_game_or_404
from games.web.home import game_lists
from games.web.lobby.forms import PRESETS
from games.web.lobby.forms.rematch_prefill import rematch_query
from games.web.lobby.invite_form import InviteForm
from games.web.lobby.pending_game_page import PendingGamePage
from games.web.lobby.take_seat_form import TakeSeatForm
from games.web.request_types import PlayerRequest, Request


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def new_game(request: PlayerRequest) -> HttpResponse:
    bill = PRESETS.get(request.GET.get("format", "duel"))
    if bill is None:
        raise Http404
    if request.method == "POST":
        form = bill.form(bill, request.user, request.POST)
        if form.is_valid():
            try:
                return _redirect_to_new_game(request, form.create())
            except Refused as refusal:
                form.add_error(None, str(refusal))
    else:
        form = bill.form(bill, request.user, initial=_initial_from_query(request))
    rivals = dict.fromkeys([*game_lists.recent_opponents(request.user), *COMPUTER_NAMES.values()])
    context = {"form": form, "bills": PRESETS, "rivals": list(rivals)}
    return render(request, "games/web/lobby/new_game.html", context)


def _initial_from_query(request: Request) -> dict[str, str]:
    """What the link that led here has filled in."""
    return {name: value for name, value in request.GET.dict().items() if name != "token"}


def _redirect_to_new_game(request: PlayerRequest, game: Game) -> HttpResponse:
    if game.host_id != request.user.pk and seating.reserved_for(game, request.user):
        messages.info(request, f"{game.host} offered a rematch first, and this is it.")
    return redirect(game)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def rematch(request: PlayerRequest, pk: int) -> HttpResponse:
    """A POST names the buttons. A GET leads to the form, for new ones."""
    game, player = visible_game_or_404(request, pk), request.user
    try:
        if request.method != "POST":
            check_may_rematch(game, player)
            return redirect(reverse("new_game", query=rematch_query(game, player)))
        swapped = request.POST.get("buttons") == Game.Rematch.SWAPPED
        return _redirect_to_new_game(request, actions.rematch(game, player, swapped=swapped))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(game)


def render_pending_game(
    request: Request,
    game: Game,
    form: TakeSeatForm | None = None,
    invitation: InviteForm | None = None,
) -> HttpResponse:
    """The page of a game that has not started."""
    context: dict[str, object] = {"game": game, "gathering": PendingGamePage(game, request.user)}
    if request.user.is_authenticated:
        context["form"] = form or TakeSeatForm(game, request.user)
        context["invitation"] = invitation or InviteForm(game, request.user)
    template = (
        "games/web/lobby/_pending_game_page.html"
        if request.htmx
        else "games/web/lobby/pending_game_page.html"
    )
    return render(request, template, context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def take_seat(request: PlayerRequest, pk: int) -> HttpResponse:
    game = visible_game_or_404(request, pk)
    if request.method != "POST":
        return redirect(game)  # a refused form is shown at this address, and updates from it
    form = TakeSeatForm(game, request.user, request.POST)
    if not form.is_valid():
        return render_pending_game(request, game, form) if form.offers else redirect(game)
    try:
        return redirect(form.sit())
    except Refused as refusal:
        reason = str(refusal)
    # Somebody else may have got there first, so the form is drawn again from how things now stand.
    form = TakeSeatForm(visible_game_or_404(request, pk), request.user, request.POST)
    if not form.offers:
        messages.error(request, reason)
        return redirect(game)
    form.add_error(None, reason)
    return render_pending_game(request, form.game, form)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def invite(request: PlayerRequest, pk: int) -> HttpResponse:
    game = visible_game_or_404(request, pk)
    if request.method != "POST":
        return redirect(game)  # as for `take_seat`
    form = InviteForm(game, request.user, request.POST)
    if form.is_valid():
        try:
            return redirect(form.send())
        except Refused as refusal:
            form.add_error(None, str(refusal))
    if form.seat_choices:
        return render_pending_game(request, game, invitation=form)
    for reason in form.non_field_errors():
        messages.error(request, str(reason))
    return redirect(game)
