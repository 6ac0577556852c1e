"""Views for creating, previewing, editing and deleting a player's workshop buttons."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from buttonmen import recipes
from games.catalogue import workshop as actions
from games.errors import Refused
from games.models import Button
from games.web.browse.recipe_summary import summarise_recipe
from games.web.request_types import PlayerRequest, Request
from games.web.rules import topics
from games.web.workshop.forms import ButtonForm


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def workshop(request: PlayerRequest, slug: str | None = None) -> HttpResponse:
    """Show the workshop, and on POST create a button or, with `slug`, change that one."""
    button = _own_button(request, slug) if slug else None
    if request.method == "POST":
        form = ButtonForm(request.POST)
        if form.is_valid():
            try:
                return redirect(_create_or_change_button(request, button, **form.cleaned_data))
            except Refused as refusal:
                form.add_error(None, str(refusal))
    elif button and not button.is_workshop:
        messages.info(request, f"{button} is in the catalogue now, so only staff can change it.")
        return redirect("workshop")
    else:
        saved = {"name": button.name, "recipe": button.recipe} if button else {}
        form = ButtonForm(initial=saved | request.GET.dict())
    context = {
        "form": form,
        "button": button,
        "own": actions.workshop_of(request.user),
        "kept": Button.objects.visible_to(request.user)
        .filter(set=None, link_holders=request.user)
        .select_related("author"),
        "most_buttons": actions.MAX_WORKSHOP_BUTTONS,
        **preview_context(form.data if form.is_bound else form.initial),
    }
    return render(request, "games/web/workshop/workshop.html", context)


@require_safe
def preview(request: Request) -> HttpResponse:
    """Render the preview of the name and recipe typed so far."""
    return render(
        request, "games/web/workshop/_preview_response.html", preview_context(request.GET)
    )


@require_POST
@login_required
def delete(request: PlayerRequest, slug: str) -> HttpResponse:
    """Delete one of the player's workshop buttons."""
    if Button.objects.filter(slug=slug).exists():  # if not, this is a second click
        button = _own_button(request, slug)
        try:
            actions.delete_button(request.user, button.pk)
            messages.success(request, f"{button} is deleted.")
        except Refused as refusal:
            messages.error(request, str(refusal))
    return redirect("workshop")


def _own_button(request: PlayerRequest, slug: str) -> Button:
    """Return the button with this slug that the player wrote, or raise Http404."""
    return get_object_or_404(Button, slug=slug, author=request.user)


def _create_or_change_button(
    request: PlayerRequest, button: Button | None, name: str, recipe: str
) -> Button:
    if button:
        return actions.change_button(request.user, button.pk, name, recipe)
    return actions.create_button(request.user, name, recipe)


def preview_context(typed: Mapping[str, Any]) -> dict[str, Any]:
    """Return the context for a preview of the typed name and recipe, and for the skill codes."""
    form = ButtonForm(typed)
    draft = form.draft()
    has_begun = typed.get("recipe", "").strip()
    return {
        "draft": draft,
        "recipe_summary": summarise_recipe(draft.recipe),
        "recipes": recipes,
        "skills": topics.SKILLS,
        "faults": form.errors.get("recipe") if has_begun else None,
    }
