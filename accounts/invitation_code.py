"""The invitation code that a club may ask of whoever signs up."""

from typing import Any
from urllib.parse import unquote

from allauth.core import context
from django import forms
from django.utils.crypto import constant_time_compare

from accounts.current_club import club
from accounts.models.club import MAX_CODE_LENGTH, Club

COOKIE = "invitation_code"  # from an invitation link, kept through a provider's sign-in


def folded(code: str) -> str:
    """Return the code without its letter case, spaces and punctuation."""
    return "".join(filter(str.isalnum, code.casefold()))


class InvitationCodeMixin:
    """Add a field for the code to a sign-up form, if the club asks for one."""

    def __init__(self: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if club().sign_up == Club.SignUp.BY_CODE:
            self.fields["code"] = forms.CharField(
                label="Invitation code",
                max_length=MAX_CODE_LENGTH,
                initial=unquote(context.request.COOKIES.get(COOKIE, "")),
                help_text="This site is for invited players. Ask a member for the code.",
                widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
            )
            self.order_fields(["code"])

    def clean_code(self: Any) -> str:
        code: str = self.cleaned_data["code"]
        if not constant_time_compare(folded(code), folded(club().invitation_code)):
            raise forms.ValidationError("That is not the invitation code. It may have changed.")
        return code

    def full_clean(self: Any) -> None:
        """Without the code, say nothing else, since other errors tell who is a member."""
        super().full_clean()  # type: ignore[misc]  # a mixin
        if "code" in self.errors:
            for name in set(self.errors) - {"code"}:
                del self.errors[name]
