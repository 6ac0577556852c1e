"""The account page on which a player creates and revokes API tokens, and marks a bot."""

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.actions import set_play_preferences
from accounts.errors import AccountRefused
from api.v1.models import MAX_TOKEN_NAME_LENGTH, Token
from api.v1.tokens.actions import make_token, revoke
from games.models.buttons import validate_name
from games.web.request_types import PlayerRequest


class TokenForm(forms.Form):
    name = forms.CharField(
        max_length=MAX_TOKEN_NAME_LENGTH,
        validators=[validate_name],
        help_text="To remind you of the program that uses it.",
    )
    scope = forms.ChoiceField(
        label="What it may do",
        choices=Token.Scope,
        initial=Token.Scope.READ,
        widget=forms.RadioSelect,
        help_text="Either kind reads your private games and chat. Neither can change your account.",
    )
    uses_messages = forms.BooleanField(
        label="Let it read my private messages",
        required=False,
        help_text="If it can play, it can send them too.",
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def tokens(request: PlayerRequest) -> HttpResponse:
    """List the player's tokens. On POST, create one, revoke one, or set whether this is a bot."""
    if "revoke" in request.POST:
        return _revoke(request)
    if "bot" in request.POST:
        return _set_bot_flag(request, is_bot=request.POST["bot"] == "yes")
    form, secret = TokenForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        try:
            # The secret is shown in this response, because a redirect would have to store it.
            form, secret = TokenForm(), _make_and_notify(request, **form.cleaned_data)
        except AccountRefused as refusal:
            form.add_error(None, str(refusal))
    own = request.user.tokens.all()
    context = {"form": form, "secret": secret, "tokens": own, "site_url": settings.SITE_URL}
    return render(request, "api/tokens.html", context)


@reauthentication_required
def _make_and_notify(request: PlayerRequest, name: str, scope: str, uses_messages: bool) -> str:
    """Create a token, mail the player a security notice, and return the token's secret."""
    secret = make_token(request.user, name, scope, uses_messages)
    get_adapter(request).send_notification_mail("token_made", request.user, {"name": name})
    return secret


def _revoke(request: PlayerRequest) -> HttpResponse:
    """Revoke the token that the POST names, and redirect to the list."""
    named = [
        each.pk for each in request.user.tokens.all() if str(each.pk) == request.POST["revoke"]
    ]
    revoke(request.user, Token.objects.filter(pk__in=named))
    messages.success(request, "That token no longer works.")
    return redirect("api_tokens")


def _set_bot_flag(request: PlayerRequest, *, is_bot: bool) -> HttpResponse:
    set_play_preferences(request.user, is_bot=is_bot)
    messages.success(request, f"This account is {'now' if is_bot else 'no longer'} a bot.")
    return redirect("api_tokens")
