from typing import Any, cast

from allauth.account import views as allauth
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import actions, confirmation
from accounts.adapter import MailNotSentError
from accounts.forms import ChangeAddressForm, ForgottenPasswordForm, SignUpForm
from accounts.models import EMAIL_TAKEN, Player


class SignUp(allauth.SignupView):
    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            response = super().form_valid(form)
        except (IntegrityError, ValidationError):
            # Somebody has just taken the name or the address. Checking again says which.
            form.full_clean()
            response = self.form_invalid(form)
        else:
            confirmation.send_link(self.request, self.user)
        return response


class ConfirmAddress(allauth.ConfirmEmailView):
    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().post(*args, **kwargs)
        except Http404:
            return self.get(*args, **kwargs)  # That page explains a spent link.


class ForgottenPassword(allauth.PasswordResetView):
    def form_valid(self, form: ForgottenPasswordForm) -> HttpResponse:
        try:
            response = super().form_valid(form)
        except MailNotSentError as error:
            form.add_error(None, f"{error} Try again later.")
            response = self.form_invalid(form)
        return response


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    """The player's own page. Its buttons have the names that allauth gives them."""
    if refusal := ratelimit.consume_or_429(request, action="manage_email"):
        return refusal
    player = cast(Player, request.user)
    form = ChangeAddressForm(player, request.POST if "action_add" in request.POST else None)
    if form.is_valid():
        _change_address(request, player, form.cleaned_data["email"])
    elif "action_send" in request.POST:
        confirmation.send_link(request, player)
    elif "action_remove" in request.POST:
        actions.drop_other_addresses(player)
        messages.info(request, f"Your address is still {player.email}.")
    else:
        context = {"form": form, "to_confirm": confirmation.address_to_confirm(player)}
        return render(request, "accounts/account.html", context)
    return redirect("account_email")


def _change_address(request: HttpRequest, player: Player, email: str) -> None:
    try:
        actions.change_address(player, email)
    except IntegrityError:
        messages.error(request, EMAIL_TAKEN)
        return
    if player.email == email:
        messages.success(request, f"Your address is now {email}.")
    confirmation.send_link(request, player)
