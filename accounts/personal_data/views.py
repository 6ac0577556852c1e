"""The pages on which a player downloads their data or deletes their account."""

from typing import Any, cast

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import suspension_and_deletion
from accounts.forms import NO_AUTOCORRECT
from accounts.models import ANONYMOUS_NAME, MAX_NAME_LENGTH, MAX_PASSWORD_LENGTH, Player
from accounts.personal_data.export import export
from infra.internals import allauth_flows


class DeletionForm(forms.Form):
    """Confirm a deletion by asking for the password."""

    password = forms.CharField(
        label="Your password",
        max_length=MAX_PASSWORD_LENGTH,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.player, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password, so nothing was deleted.")


class DeletionByNameForm(forms.Form):
    """Confirm a deletion by name, for a player who has no password and signed in by a provider."""

    name = forms.CharField(
        label="Your name", max_length=MAX_NAME_LENGTH, widget=forms.TextInput(NO_AUTOCORRECT)
    )

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player

    def clean_name(self) -> None:
        if self.cleaned_data["name"].lower() != self.player.username.lower():
            raise forms.ValidationError("That is not your name, so nothing was deleted.")


@never_cache
@login_required
def your_data(request: HttpRequest) -> HttpResponse:
    """Show the "Your data" page, or on POST return the export as a JSON download."""
    if request.method != "POST":
        return render(request, "accounts/data.html")
    if refusal := ratelimit.consume_or_429(request, action="export_data"):
        return refusal
    player = cast(Player, request.user)
    saved_as = content_disposition_header(True, f"buttonmen-{player}.json")
    return JsonResponse(
        export(player),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": saved_as},
    )


@sensitive_post_parameters("password")
@never_cache
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    """Ask the player to confirm who they are, and then delete their account."""
    player = cast(Player, request.user)
    has_password = player.has_usable_password()
    if not has_password and allauth_flows.needs_reauthentication(request):
        # Not by allauth's exception, which would keep a deletion to repeat later.
        return redirect(reverse("confirm_by_provider", query={"next": request.path}))
    form_class = DeletionForm if has_password else DeletionByNameForm
    form = form_class(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        context = {"form": form, "anonymous_name": ANONYMOUS_NAME.format(player.pk)}
        return render(request, "accounts/delete.html", context)
    suspension_and_deletion.delete_account(player)
    logout(request)
    messages.success(request, "Your account is deleted. Thank you for playing.")
    return redirect("home")
