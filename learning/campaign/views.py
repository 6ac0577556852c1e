"""The campaign's page, and each opponent's, whose form starts the fight."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.errors import AccountRefused
from accounts.guests import allow_guests, guest_of, player_or_new_guest
from games.errors import Refused
from learning.campaign import fights
from learning.campaign.opponents import Opponent, all_opponents
from learning.campaign.progress import Progress


def progress_of(request: HttpRequest) -> Progress:
    """Return the progress of the player, guest or visitor who sent the request."""
    return Progress(request.user if request.user.is_authenticated else guest_of(request))


@require_safe
@never_cache
@allow_guests
def campaign(request: HttpRequest) -> HttpResponse:
    """Show the next fight, and every opponent by faction."""
    return render(request, "learning/campaign/campaign.html", {"progress": progress_of(request)})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@allow_guests
def fight(request: HttpRequest, slug: str) -> HttpResponse:
    """Show an opponent and both buttons. On POST, go to the table."""
    opponent = all_opponents().get(slug)
    if opponent is None:
        raise Http404
    progress = progress_of(request)
    if request.method == "POST":
        return _go_to_table(request, progress, opponent)
    own, theirs = map(fights.button_copy, opponent.buttons)
    context = {
        "progress": progress,
        "standing": progress.standing(opponent),
        "opponent": opponent,
        "own_button": own,
        "their_button": theirs,
    }
    return render(request, "learning/campaign/fight.html", context)


def _go_to_table(request: HttpRequest, progress: Progress, opponent: Opponent) -> HttpResponse:
    """Start or resume the fight, making a visitor a guest, or say why that cannot be done."""
    try:
        fights.check_open(progress, opponent)  # first, so that a refusal makes no guest
        return redirect(fights.start_or_resume(player_or_new_guest(request), opponent))
    except AccountRefused as refusal:
        messages.info(request, str(refusal))
        return redirect(reverse("account_signup", query={"next": request.path}))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("learning:campaign")
