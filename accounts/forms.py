"""The forms for signing up and in, and for changing an address or password.

They are allauth's, with our own labels and a length limit on every field.
"""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField
from django import forms
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest

from accounts.actions import create_player
from accounts.guests import guest_of
from accounts.invitation_code import InvitationCodeMixin
from accounts.models import EMAIL_TAKEN, MAX_EMAIL_LENGTH, MAX_PASSWORD_LENGTH, Player
from accounts.safety import address_marks

PASSWORD_HELP = f"From 8 to {MAX_PASSWORD_LENGTH} characters, and not easy to guess."
# Phones would otherwise capitalise and "correct" a name.
NO_AUTOCORRECT = {"autocapitalize": "none", "spellcheck": "false"}


class EmailAddressField(EmailField):
    """An email field that limits the address's length and converts it to lower case."""

    def __init__(self, label: str = "Email") -> None:
        widget = forms.EmailInput({"autocomplete": "email"})
        super().__init__(label=label, widget=widget, max_length=MAX_EMAIL_LENGTH)

    def to_python(self, value: Any) -> str:
        return Player.objects.normalize_email(super().to_python(value))


class RewordedFieldsMixin:
    """Give allauth's fields the labels and help in `wording`, and limit passwords' length."""

    fields: dict[str, forms.Field]
    wording: dict[str, tuple[str, str]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)
            if isinstance(field.widget, forms.PasswordInput):
                field.validators = [*field.validators, MaxLengthValidator(MAX_PASSWORD_LENGTH)]


def validate_address_is_free(email: str) -> str:
    """Return the address, or raise ValidationError if it is another player's or is barred.

    An address that a player has asked for but not confirmed is still free.
    """
    if Player.objects.filter(email=email).exists():
        raise forms.ValidationError(EMAIL_TAKEN)
    if address_marks.is_barred(email):
        raise forms.ValidationError(address_marks.BARRED_MESSAGE)
    return email


class SignUpForm(InvitationCodeMixin, RewordedFieldsMixin, allauth.SignupForm):
    email = EmailAddressField()
    wording = {
        "username": ("Name", str(Player._meta.get_field("username").help_text)),
        "email": ("Email", "To tell you when it is your turn. Other players never see it."),
        "password1": ("Password", PASSWORD_HELP),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(NO_AUTOCORRECT)

    def validate_unique_email(self, value: str) -> str:
        return validate_address_is_free(value)

    def save(self, request: HttpRequest) -> Player:
        typed = self.cleaned_data
        return create_player(
            typed["username"],
            typed["email"],
            typed["password1"],
            confirmed=False,
            guest=guest_of(request),
        )


class SignInForm(RewordedFieldsMixin, allauth.LoginForm):
    wording = {"password": ("Password", "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label="Name or email",
            max_length=MAX_EMAIL_LENGTH,
            widget=forms.TextInput({"autocomplete": "username", **NO_AUTOCORRECT}),
        )


class ChangeAddressForm(forms.Form):
    email = EmailAddressField("New email")

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player

    def clean_email(self) -> str:
        if self.cleaned_data["email"] == self.player.email:
            raise forms.ValidationError("That is your address already.")
        return validate_address_is_free(self.cleaned_data["email"])


class ForgottenPasswordForm(allauth.ResetPasswordForm):
    email = EmailAddressField()

    def clean_email(self) -> str:
        # allauth would also mail an address that a player is only moving to, mistyped or not.
        email: str = self.cleaned_data["email"]
        self.users = list(Player.objects.filter(email=email, is_deleted=False))
        return email


NEW_PASSWORD_WORDING = {
    "password1": ("New password", PASSWORD_HELP),
    "password2": ("New password again", ""),
}


class ChangePasswordForm(RewordedFieldsMixin, allauth.ChangePasswordForm):
    wording = {"oldpassword": ("Current password", ""), **NEW_PASSWORD_WORDING}

    def clean_oldpassword(self) -> str:
        password: str = self.cleaned_data["oldpassword"]
        assert self.user
        if not get_adapter().reauthenticate(self.user, password):
            raise get_adapter().validation_error("enter_current_password")
        return password


class ReauthenticateForm(RewordedFieldsMixin, allauth.ReauthenticateForm):
    wording = {"password": ("Password", "")}


class ResetPasswordForm(RewordedFieldsMixin, allauth.ResetPasswordKeyForm):
    wording = NEW_PASSWORD_WORDING


class SetPasswordForm(RewordedFieldsMixin, allauth.SetPasswordForm):
    wording = NEW_PASSWORD_WORDING
