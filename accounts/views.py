"""The account page, and views for signing up, confirming an address and resetting a password."""

from copy import copy
from http import HTTPStatus
from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.decorators import reauthentication_required
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import actions, email_confirmation
from accounts.allauth_adapter import site_adapter
from accounts.forms import ChangeAddressForm, SignUpForm
from accounts.models import EMAIL_TAKEN, Player


class KeepFormWhenRateLimitedMixin:
    """Show the form again with what was typed, in place of allauth's page for a rate limit."""

    too_often: str

    def dispatch(self: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().dispatch(request, *args, **kwargs)  # type: ignore[misc]  # a mixin
        if response.status_code != HTTPStatus.TOO_MANY_REQUESTS:
            return response
        messages.error(request, self.too_often)
        # Unbound, since validating it would keep revealing which addresses are taken.
        form = self.get_form_class()(initial=request.POST.dict())
        context = self.get_context_data(form=form)
        return self.render_to_response(context, status=response.status_code)


class SignUp(KeepFormWhenRateLimitedMixin, allauth.SignupView):
    too_often = "There have been too many sign-ups from your network. Try again later."

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            response = super().form_valid(form)
        except (IntegrityError, ValidationError):
            # Somebody has just taken the name or the address. Checking again says which.
            form.full_clean()
            response = self.form_invalid(form)
        else:
            email_confirmation.send_link(self.request, self.user)
        return response


class ConfirmAddress(allauth.ConfirmEmailView):
    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().post(*args, **kwargs)
        except Http404:
            return self.get(*args, **kwargs)  # That page explains a used or expired link.


class ForgottenPassword(KeepFormWhenRateLimitedMixin, allauth.PasswordResetView):
    too_often = "Too many links have been asked for. Use one that we sent, or try again later."


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    """Show the account page, and change, resend or cancel an address on POST.

    Its buttons have the names that allauth gives them.
    """
    if refusal := ratelimit.consume_or_429(request, action="manage_email"):
        return refusal
    player = cast(Player, request.user)
    form = ChangeAddressForm(player, request.POST if "action_add" in request.POST else None)
    if form.is_valid():
        _change_address(request, player, form.cleaned_data["email"])
    elif "action_send" in request.POST:
        email_confirmation.send_link(request, player)
    elif "action_remove" in request.POST:
        actions.drop_other_addresses(player)
        messages.info(request, f"Your address is still {player.email}.")
    else:
        context = {"form": form, "to_confirm": email_confirmation.address_to_confirm(player)}
        return render(request, "accounts/account.html", context)
    return redirect("account_email")


@reauthentication_required
def _change_address(request: HttpRequest, player: Player, email: str) -> None:
    """Change the address, or start a change to be confirmed, and mail the notice and link."""
    before, adapter = copy(player), site_adapter()
    try:
        actions.change_address(player, email)
    except IntegrityError:
        messages.error(request, EMAIL_TAKEN)
        return
    if player.email == email:
        messages.success(request, f"Your address is now {email}.")
        adapter.tell_old_address(before, email)
    else:
        adapter.send_notification_mail("email_change_asked", player, {"to_email": email})
    email_confirmation.send_link(request, player)
