"""The form and view of the play preferences: confirming attacks, auto-pass, hints and so on."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import actions
from accounts.models import Player


def _checkbox(label: str, help_text: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class PlayPreferencesForm(forms.Form):
    """The play preferences. Each field has the name of a field of `Player`."""

    confirms_attacks = _checkbox(
        "Confirm each attack",
        "Without this, an attack that can mean only one thing is made as you pick its last die.",
    )
    passes_automatically = _checkbox(
        "Pass for me",
        "From your next turn on, when passing is all that you can do. The first turn of a round "
        "is always left to you.",
    )
    goes_to_next_game = _checkbox(
        "Go to my next game after a move", "If another game is waiting on you."
    )
    wants_hints = _checkbox("Show hints", "Short notes at the table on what to do next.")
    shows_sides = _checkbox(
        "Show full scores and sides",
        "In a duel: each score with the dice still in play counted, the lead in sides, and the "
        "sides to keep as you choose sizes.",
    )
    challenges = forms.ChoiceField(
        label="When somebody challenges me",
        choices=Player.Challenges,
        widget=forms.RadioSelect,
        help_text="Even if we accept for you, you are asked when the button is yours to choose "
        "or you are on vacation. Unless you are marked as a bot, you are also asked when the clock "
        "is under a day or you have very many games. A game that you resign "
        "before your first move counts for nobody.",
        error_messages=dict.fromkeys(["required", "invalid_choice"], "Choose one of these three."),
    )
    challenges_only_from_followed = _checkbox(
        "Take challenges only from players whom I follow",
        "This covers rematches, and invitations to games and tournaments. Anyone can still join "
        "your open games.",
    )
    messages_from = forms.ChoiceField(
        label="Who can send me private messages",
        choices=Player.Messages,
        required=False,
        widget=forms.RadioSelect,
        help_text="Whoever you write to can answer for 30 days, unless you block them.",
        error_messages={"invalid_choice": "Choose one of these three."},
    )

    def clean_messages_from(self) -> str:
        """Keep the present choice if the form has none."""
        return str(self.cleaned_data["messages_from"] or self.initial["messages_from"])


@never_cache
@login_required
def play_preferences(request: HttpRequest) -> HttpResponse:
    """Show the play preferences, and save them on POST."""
    player = cast(Player, request.user)
    present = {name: getattr(player, name) for name in PlayPreferencesForm.base_fields}
    form = PlayPreferencesForm(request.POST if request.method == "POST" else None, initial=present)
    if not form.is_valid():
        return render(request, "accounts/play.html", {"form": form})
    actions.set_play_preferences(player, **form.cleaned_data)
    messages.success(request, "Your preferences are saved.")
    return redirect("play_preferences")
