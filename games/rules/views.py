from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from buttonmen import recipes
from buttonmen.dice import SWING_SIZES
from buttonmen.formats import FORMATS
from buttonmen.formats.brawl import TURNS_A_SEAT
from buttonmen.formats.duel import LAST_ROUND, Duel
from buttonmen.order import ALL_SKILLS
from buttonmen.specials import SPECIALS
from buttonmen.words import listed
from games.models import Button
from games.requests import Request
from games.rules import examples, topics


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
    context = {"formats": FORMATS, "examples": examples, "button": avis}
    return render(request, "games/rules/how_to_play.html", context)


@require_safe
def format_rules(request: Request, name: str) -> HttpResponse:
    if name not in FORMATS:
        raise Http404
    if name == Duel.name:
        return redirect("how_to_play")
    context = {"formats": FORMATS, "format": FORMATS[name], "examples": examples}
    return render(request, f"games/rules/formats/{name}.html", context | {"turns": TURNS_A_SEAT})


@require_safe
def reference(request: Request) -> HttpResponse:
    form = LookUpForm(request.GET)
    text = form.cleaned_data["q"] if form.is_valid() else ""
    context = {"form": form, "text": text}
    context |= {"found": topics.look_up(text)} if text else _whole_reference()
    return render(request, "games/rules/reference.html", context)


def _whole_reference() -> dict[str, object]:
    holders = Button.objects.listed().exclude(special="")
    return {
        "topics": topics,
        "formats": FORMATS,
        "swing_sizes": SWING_SIZES,
        "ignored": listed(skill.name for skill in ALL_SKILLS if not skill.counts_for_initiative),
        "last_round": LAST_ROUND,
        "recipes": recipes,
        "specials": [
            (buttons, special.help)
            for special in SPECIALS.values()
            if (buttons := [button for button in holders if button.special == special.key])
        ],
    }
