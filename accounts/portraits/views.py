"""The views that serve portraits and uploaded pictures, and reroll a portrait."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Picture, Player
from accounts.portraits import rerolling
from accounts.portraits.addresses import seed_url
from accounts.portraits.drawing import draw
from accounts.portraits.features import Portrait

CACHE_SECONDS = 365 * 24 * 60 * 60


@require_safe
@cache_control(public=True, max_age=CACHE_SECONDS, immutable=True)
def image(request: HttpRequest, code: str) -> HttpResponse:
    """Return a portrait as SVG. Drawing one costs less than a page does, and stores nothing."""
    try:
        portrait = Portrait.from_code(code)
    except ValueError:
        raise Http404 from None
    return HttpResponse(draw(portrait), content_type="image/svg+xml")


@require_safe
def picture(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    """Return a player's uploaded picture, if it is still shown. No shared cache may keep it.

    Whoever has blocked them gets their drawn portrait instead.
    """
    shown = Picture.objects.filter(player__picture_key=key, player__is_active=True)
    found = get_object_or_404(shown, pk=pk, key=key)
    if request.user.is_authenticated and pk in request.user.blocked_ids:
        return redirect(seed_url(found.player.portrait_seed or pk))
    headers = {"Cache-Control": f"private, max-age={CACHE_SECONDS}, immutable"}
    return HttpResponse(bytes(found.image), content_type="image/webp", headers=headers)


class RerollForm(forms.Form):
    seen = forms.IntegerField(min_value=1, max_value=rerolling.MAX_SEED)
    back = forms.BooleanField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def reroll(request: HttpRequest) -> HttpResponse:
    """Change the player's portrait on POST, and lead to their profile, which has the form."""
    player = cast(Player, request.user)
    profile = reverse("stats:player", args=[player.username])
    if request.method != "POST":
        return redirect(profile)
    form = RerollForm(request.POST)
    if not form.is_valid():
        messages.error(request, "That form did not say which portrait to replace. Try again.")
        return redirect(profile)
    change = rerolling.go_back if form.cleaned_data["back"] else rerolling.reroll
    change(player, form.cleaned_data["seen"])
    return redirect(f"{profile}?rerolled")  # which keeps the focus on the button
