"""The club's own pages, its settings, and the announcement."""

from urllib.parse import quote

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import current_club, invitation_code
from accounts.models.club import MAX_CODE_LENGTH
from community.club import actions, dismissal
from community.club.forms import AnnouncementForm, SettingsForm
from community.moderator_access import moderator_required
from games.errors import Refused
from games.player_text import check_not_muted
from games.web.request_types import PlayerRequest, Request
from infra.return_address import return_address

PAGE_TITLES = {"conduct": "Code of conduct", "contact": "Contact", "privacy": "Privacy"}


@require_safe
def page(request: Request, name: str) -> HttpResponse:
    if not (text := getattr(current_club.club(), name)):
        raise Http404
    return render(request, "community/club/page.html", {"title": PAGE_TITLES[name], "text": text})


@require_safe
def join(request: Request) -> HttpResponse:
    """Follow an invitation link: keep its code in a cookie, for the sign-up form."""
    response = redirect("account_signup")
    code = request.GET.get("code", "")[:MAX_CODE_LENGTH]
    response.set_cookie(invitation_code.COOKIE, quote(code), httponly=True, samesite="Lax")
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def edit_settings(request: PlayerRequest) -> HttpResponse:
    if not request.user.has_perm("accounts.change_club"):
        raise PermissionDenied
    club = current_club.reload()
    saved = {name: getattr(club, name) for name in SettingsForm.base_fields}
    typed = request.POST.dict()
    form = SettingsForm(typed if request.method == "POST" else None, initial=saved)
    if form.is_valid():
        chosen = dict(form.cleaned_data)
        revision = chosen.pop("revision")
        try:
            actions.save_settings(chosen, revision)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            typed["revision"] = str(club.revision)
        else:
            messages.success(request, "The settings are saved.")
            return redirect("club:settings")
    link = settings.SITE_URL + reverse("club:join", query={"code": club.invitation_code})
    context = {"form": form, "saved": club, "invitation_link": link}
    return render(request, "community/club/settings.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def edit_announcement(request: PlayerRequest) -> HttpResponse:
    shown = current_club.reload().announcement
    typed = {} if "take_down" in request.POST else request.POST.dict()
    form = AnnouncementForm(typed if request.method == "POST" else None, initial={"text": shown})
    if form.is_valid():
        try:
            check_not_muted(request.user)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            actions.announce(text := form.cleaned_data["text"])
            done = "The announcement is up." if text else "Nothing is announced."
            messages.success(request, done)
            return redirect("club:announcement")
    return render(request, "community/club/announcement.html", {"form": form, "shown": shown})


@require_POST
def dismiss(request: Request, number: int) -> HttpResponse:
    """Dismiss the announcement with this number. An old tab's form leaves a newer one showing."""
    response = HttpResponse() if request.htmx else redirect(return_address(request, "/"))
    if number == current_club.reload().announcement_number:
        dismissal.dismiss(request, response, number)
    return response
