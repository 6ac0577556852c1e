"""allauth's forms for second factors and providers, in our own words and with limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.core import context
from allauth.mfa.base import forms as base
from allauth.mfa.totp import forms as totp
from allauth.mfa.webauthn import forms as webauthn
from allauth.socialaccount import forms as social
from django import forms
from django.db import transaction
from django.http import HttpRequest

from accounts.actions import create_player
from accounts.forms import (
    NO_AUTOCORRECT,
    EmailAddressField,
    RewordedFieldsMixin,
    SignUpForm,
    validate_address_is_free,
)
from accounts.guests import guest_of
from accounts.invitation_code import InvitationCodeMixin
from accounts.models import Player
from accounts.sign_in import provider_accounts
from infra.internals import allauth_flows

MAX_CODE_LENGTH = 20
MAX_PASSKEY_NAME_LENGTH = 40
_TOO_MANY = "Too many wrong tries. Try again in five minutes."
_BAD_PASSKEY = "That passkey was not accepted. Try again."


def _code_field(help_text: str = "") -> forms.CharField:
    hints = {"autocomplete": "one-time-code", "inputmode": "numeric"}
    widget = forms.TextInput(hints)
    return forms.CharField(
        label="Code", max_length=MAX_CODE_LENGTH, help_text=help_text, widget=widget
    )


@contextmanager
def _reword_rate_limit_error() -> Iterator[None]:
    """Replace allauth's refusal of too many tries, which would speak of passwords."""
    try:
        yield
    except forms.ValidationError as error:
        if error.code in ("too_many_login_attempts", "rate_limited"):
            raise forms.ValidationError(_TOO_MANY) from error
        raise


@contextmanager
def _reword_passkey_errors() -> Iterator[None]:
    """Replace any error about a passkey with one message, even if fido2 failed to parse it."""
    try:
        with _reword_rate_limit_error():
            yield
    except (KeyError, AttributeError, forms.ValidationError) as error:
        if getattr(error, "message", "") == _TOO_MANY:
            raise
        raise forms.ValidationError(_BAD_PASSKEY) from error


class CodeForm(base.AuthenticateForm):
    code = _code_field()

    def clean_code(self) -> str:
        with _reword_rate_limit_error():
            return super().clean_code()


class AddAppForm(totp.ActivateTOTPForm):
    code = _code_field("The six digits that the app now shows.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Keep the key, as a phone may reload the page while its owner is in the app."""
        shown = allauth_flows.pending_totp_secret()
        super().__init__(*args, **kwargs)
        self.secret = shown
        allauth_flows.set_pending_totp_secret(context.request, shown)

    def clean_code(self) -> str:
        with _reword_rate_limit_error():
            return super().clean_code()


class PasskeyForm(webauthn.AuthenticateWebAuthnForm):
    def clean_credential(self) -> Any:
        with _reword_passkey_errors():
            return super().clean_credential()


class AddPasskeyForm(webauthn.AddWebAuthnForm):
    name = forms.CharField(
        required=False,
        max_length=MAX_PASSKEY_NAME_LENGTH,
        help_text=f"To tell it from your others, in up to {MAX_PASSKEY_NAME_LENGTH} characters.",
    )

    def clean(self) -> dict[str, Any]:
        with _reword_passkey_errors():
            return super().clean()


class ProviderSignUpForm(InvitationCodeMixin, RewordedFieldsMixin, social.SignupForm):
    """The name and address of a new player who has come through a provider.

    An address that the provider has verified cannot be edited, so blocks and suspensions that
    follow it cannot be dodged.
    """

    email = EmailAddressField()
    wording = {name: SignUpForm.wording[name] for name in ("username", "email")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(NO_AUTOCORRECT)
        verified = [each.email for each in self.sociallogin.email_addresses if each.verified]
        if verified:
            self.initial["email"] = verified[0]
            self.fields["email"].disabled = True
            self.fields["email"].help_text = (
                f"From {self.sociallogin.provider.name}. You can change it later. "
                "Other players never see it."
            )

    def validate_unique_email(self, value: str) -> str:
        if Player.objects.filter(email=value).exists():
            raise forms.ValidationError(
                "A player has that address already. If that is you, sign in as you did before, "
                f"and connect {self.sociallogin.provider.name} from your account's pages."
            )
        return validate_address_is_free(value)

    @transaction.atomic
    def save(self, request: HttpRequest) -> Player:
        name, email = self.cleaned_data["username"], self.cleaned_data["email"]
        player = create_player(
            name, email, None, confirmed=self.fields["email"].disabled, guest=guest_of(request)
        )
        provider_accounts.connect(player, self.sociallogin.account)
        self.sociallogin.user = player
        return player
