"""Views of How to play, each format's rules and the searchable rules reference."""

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from buttonmen.formats import FORMATS
from buttonmen.formats.duel import Duel
from games.models import Button
from games.web.request_types import Request
from games.web.rules.search import search
from games.web.rules.template_context import REFERENCE_CONTEXT, format_page, specials_with_buttons


class LookUpForm(forms.Form):
    q = forms.CharField(
        label="Look up a skill or a word",
        max_length=100,
        required=False,
        widget=forms.SearchInput({"placeholder": "Poison, z, extra turn…", "autocomplete": "off"}),
    )


@require_safe
def how_to_play(request: Request) -> HttpResponse:
    avis = Button.objects.listed().select_related("set").filter(slug="avis").first()
    template, context = format_page(Duel.name)
    return render(request, template, context | {"button": avis})


@require_safe
def format_rules(request: Request, name: str) -> HttpResponse:
    """Show a format's rules. A duel's are on How to play."""
    if name not in FORMATS:
        raise Http404
    if name == Duel.name:
        return redirect("how_to_play")
    return render(request, *format_page(name))


@require_safe
def reference(request: Request) -> HttpResponse:
    """Show the rules reference, or the parts of it that match the search."""
    form = LookUpForm(request.GET)
    text = form.cleaned_data["q"] if form.is_valid() else ""
    specials = specials_with_buttons()
    context = {"form": form, "text": text, "specials": specials}
    context["found"] = search(text, specials) if text else None
    return render(request, "games/web/rules/reference.html", REFERENCE_CONTEXT | context)
