"""The moderators' lists: the queue, the handled reports, the log, and the moderators."""

from typing import cast

from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Player
from accounts.safety.moderators import MODERATORS, may_read_about
from community.moderation import actions, queries
from community.moderator_access import moderator_required
from games.errors import Refused
from games.web.request_types import PlayerRequest

PAGE_LENGTH = 30


@require_safe
@moderator_required
def queue(request: PlayerRequest) -> HttpResponse:
    """List the open reports and answers, oldest first. Given a name, go to that player."""
    name = request.GET.get("player", "").strip()
    player = Player.objects.on_record_as(name) if name else None
    if player and not player.is_computer and may_read_about(request.user, player):
        return redirect("moderation:player", player.pk)
    waiting = queries.listed_reports(request.user).filter(handled_at=None).order_by("made_at", "pk")
    return _render_list(request, "queue", waiting, name=name, found=player)


@require_safe
@moderator_required
def handled(request: PlayerRequest) -> HttpResponse:
    reports = queries.listed_reports(request.user).exclude(handled_at=None)
    return _render_list(request, "handled", reports.order_by("-handled_at", "-pk"))


@require_safe
@moderator_required
def log(request: PlayerRequest) -> HttpResponse:
    return _render_list(request, "log", queries.log(request.user))


@require_http_methods(["GET", "HEAD", "POST"])
@moderator_required
def moderators(request: PlayerRequest) -> HttpResponse:
    """List the moderators for an administrator, who appoints and removes them."""
    if not request.user.is_superuser:
        raise PermissionDenied
    return cast(HttpResponse, _moderators_page(request))


@reauthentication_required
def _moderators_page(request: PlayerRequest) -> HttpResponse:
    name, refusal = request.POST.get("remove") or request.POST.get("name", ""), None
    if request.method == "POST":
        is_appointed = "remove" not in request.POST
        try:
            if (player := Player.objects.on_record_as(name.strip())) is None:
                raise Refused("No player has that name.")
            actions.set_moderator(request.user, player, is_appointed)
        except Refused as error:
            refusal = error
        else:
            now = "now" if is_appointed else "no longer"
            messages.success(request, f"{player} is {now} a moderator.")
            return redirect("moderation:moderators")
    context = {
        "moderators": Player.objects.filter(MODERATORS).order_by("-is_superuser", "username"),
        "needs_second_factor": settings.BUTTONMEN_STAFF_SECOND_FACTOR,
        "name": name,
        "refusal": refusal,
    }
    return render(request, "community/moderation/moderators.html", context)


def _render_list(
    request: PlayerRequest, template: str, rows: QuerySet[Model], **context: object
) -> HttpResponse:
    page = Paginator(rows, PAGE_LENGTH).get_page(request.GET.get("page"))
    return render(request, f"community/moderation/{template}.html", {"page": page, **context})
