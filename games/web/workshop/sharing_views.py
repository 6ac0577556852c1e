"""Views for sharing a workshop button, for the public list, and for playing a shared button."""

from uuid import uuid4

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.errors import AccountRefused
from accounts.guests import player_or_new_guest
from accounts.models import Player
from buttonmen.catalogue import fold
from games.catalogue import sharing
from games.computer.quick_start import create_computer_duel
from games.errors import Refused
from games.models import Button
from games.web.browse.views import PAGE_LENGTH, render_button_page, visible_button
from games.web.request_types import PlayerRequest, Request
from games.web.workshop.forms import SharedSearchForm


@require_POST
@login_required
def share(request: PlayerRequest, slug: str) -> HttpResponse:
    """Set who may see and play one of the player's workshop buttons."""
    button = get_object_or_404(Button, slug=slug, author=request.user)
    if request.POST.get("sharing") not in Button.Sharing.values:
        return HttpResponseBadRequest("Choose private, link or public.", content_type="text/plain")
    try:
        sharing.share(request.user, button.pk, Button.Sharing(request.POST["sharing"]))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(button)
    return redirect(f"{button.get_absolute_url()}#share")


@require_safe
def public_list(request: Request) -> HttpResponse:
    """List the public workshop buttons, searched by their own or their authors' names."""
    form = SharedSearchForm(request.GET)
    buttons = sharing.public_list(request.user if request.user.is_authenticated else None)
    for word in fold(form.cleaned_data["q"]).split() if form.is_valid() else ():
        buttons = buttons.filter(
            Q(folded_name__contains=word) | Q(author__username__icontains=word)
        )
    page = Paginator(buttons, PAGE_LENGTH).get_page(request.GET.get("page"))
    numbers = page.paginator.get_elided_page_range(page.number, on_ends=1)
    context = {"form": form, "page": page, "numbers": numbers}
    return render(request, "games/web/workshop/public_list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def link(request: Request, key: str) -> HttpResponse:
    """Show the button that a link leads to. A POST keeps it, and sets up a game with it."""
    button = Button.objects.linked_by(key).select_related("author").first()
    if button is None:
        if promoted := Button.objects.listed().filter(link_key=key).first():
            return redirect(promoted)
        return render(request, "games/web/workshop/withdrawn_link.html", status=404)
    if request.method != "POST":
        return render_button_page(request, button, by_link=True)
    if "level" in request.POST:
        return _play_computer(request, button, key)
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    try:
        sharing.keep(request.user, key)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path)
    if "play" in request.POST:
        return redirect(reverse("new_game", query={"button": button.pk}))
    messages.success(request, f"{button} is now among the buttons that you can choose.")
    return redirect(request.path)


@require_POST
def play_computer(request: Request, slug: str) -> HttpResponse:
    """Start a game with this button against the computer, making a visitor a guest."""
    return _play_computer(request, visible_button(request, slug))


@require_POST
@login_required
def drop(request: PlayerRequest, slug: str) -> HttpResponse:
    """Take a button that was kept by its link out of the player's menus."""
    if button := request.user.kept_buttons.filter(slug=slug).first():
        sharing.drop(request.user, button)
        messages.success(request, f"{button} is no longer among your buttons.")
    return redirect("workshop")


def _play_computer(request: Request, button: Button, key: str = "") -> HttpResponse:
    if request.POST.get("level") not in Player.Level.values:
        return HttpResponseBadRequest("Choose easy, medium or hard.", content_type="text/plain")
    level, token = Player.Level(request.POST["level"]), request.POST.get("token") or uuid4().hex
    try:
        player = player_or_new_guest(request)
        if key:
            sharing.keep(player, key)
        return redirect(create_computer_duel(player, level, token, button))
    except AccountRefused as refusal:
        messages.info(request, str(refusal))
        return redirect("account_signup")
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path if key else button)
