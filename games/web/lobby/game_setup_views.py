"""Views for creating a game, offering a rematch, and filling seats until the game starts."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.guests import allow_guests
from accounts.models import COMPUTER_NAMES
from games.errors import Refused
from games.models import Game
from games.setup import actions, seat_offers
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
    """Show the new-game form for the format in the query, and create the game on POST."""
    preset = PRESETS.get(request.GET.get("format", "duel"))
    if preset is None:
        raise Http404
    if request.method == "POST":
        form = preset.form(preset, request.user, request.POST)
        if form.is_valid():
            try:
                return _redirect_to_new_game(request, form.create())
            except Refused as refusal:
                form.add_error(None, str(refusal))
    else:
        form = preset.form(preset, request.user, initial=_initial_from_query(request))
    opponents = dict.fromkeys(
        [*game_lists.recent_opponents(request.user), *COMPUTER_NAMES.values()]
    )
    context = {"form": form, "presets": PRESETS, "opponents": list(opponents)}
    return render(request, "games/web/lobby/new_game.html", context)


def _initial_from_query(request: Request) -> dict[str, str]:
    """Return the form's initial values from the query string, without the token."""
    return {name: value for name, value in request.GET.dict().items() if name != "token"}


def _redirect_to_new_game(request: PlayerRequest, game: Game) -> HttpResponse:
    """Redirect to the game, with a message if it is a rematch that another offered first."""
    if game.host_id != request.user.pk and seat_offers.reserved_for(game, request.user):
        messages.info(request, f"{game.host} offered a rematch first, and this is it.")
    return redirect(game)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@allow_guests
@login_required
def rematch(request: PlayerRequest, pk: int) -> HttpResponse:
    """Offer a rematch with the same or swapped buttons (POST), or open the prefilled form (GET)."""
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
    """Render the page of a game that has not started, with any refused form."""
    context: dict[str, object] = {"game": game, "pending": PendingGamePage(game, request.user)}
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
@allow_guests
@login_required
def take_seat(request: PlayerRequest, pk: int) -> HttpResponse:
    """Seat the player with the posted buttons."""
    game = visible_game_or_404(request, pk)
    if request.method != "POST":
        return redirect(game)  # a refused form is shown at this address, and updates from it
    form = TakeSeatForm(game, request.user, request.POST)
    if not form.is_valid():
        return render_pending_game(request, game, form) if form.offers else redirect(game)
    try:
        return redirect(form.save())
    except Refused as refusal:
        reason = str(refusal)
    # Somebody else may have taken the seat first, so rebuild the form from the current game.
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
    """Invite a player to a seat, or open the seat, for the host."""
    game = visible_game_or_404(request, pk)
    if request.method != "POST":
        return redirect(game)  # as for `take_seat`
    form = InviteForm(game, request.user, request.POST)
    if form.is_valid():
        try:
            return redirect(form.save())
        except Refused as refusal:
            form.add_error(None, str(refusal))
    if form.seat_choices:
        return render_pending_game(request, game, invitation=form)
    for reason in form.non_field_errors():
        messages.error(request, str(reason))
    return redirect(game)
