"""The pages behind players' markup: its help, and the links to buttons and sets by name."""

import re
from typing import TypeVar

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from buttonmen.catalogue import fold
from community.player_markup.examples import EXAMPLES
from games.models import Button, ButtonSet
from games.models.buttons import MAX_NAME_LENGTH
from games.web.request_types import Request

_Row = TypeVar("_Row", Button, ButtonSet)


@require_safe
def formatting_help(request: Request) -> HttpResponse:
    """Show each kind of markup beside its result."""
    return render(request, "community/player_markup/help.html", {"examples": EXAMPLES})


@require_safe
def button_named(request: Request) -> HttpResponse:
    """Go to the button with this `id` or this name, or else to a search for the name."""
    name, viewer, pk = _name_in(request), request.user, request.GET.get("id", "")
    visible = (
        Button.objects.visible_to(viewer)
        if viewer.is_authenticated
        else Button.objects.visible_to_anyone()
    )
    found = visible.filter(pk=pk).first() if re.fullmatch("[0-9]{1,9}", pk) else None
    if pk and not (found or "name" in request.GET):
        return render(request, "community/player_markup/unshared_button.html", status=404)
    found = found or _named(Button.objects.listed(), name)
    if not (found or pk):  # with an id it was in the catalogue, so this would be another button
        named = Button.objects.public().filter(folded_name=fold(name))
        found = named.order_by("first_public_at", "pk").first()
    return redirect(found or reverse("buttons", query={"q": name}))


@require_safe
def set_named(request: Request) -> HttpResponse:
    """Go to the set with this name, or else to the list of sets."""
    if found := _named(ButtonSet.objects.filter(enabled=True), _name_in(request)):
        return redirect(found)
    messages.info(request, "This site has no set of that name. These are the sets that it has.")
    return redirect("button_sets")


def _name_in(request: Request) -> str:
    return request.GET.get("name", "").replace("\0", "")[:MAX_NAME_LENGTH]


def _named(rows: QuerySet[_Row], name: str) -> _Row | None:
    """Return the row that has this name, or else began with it: a slug outlasts a renaming."""
    return rows.filter(folded_name=fold(name)).first() or rows.filter(slug=slugify(name)).first()
