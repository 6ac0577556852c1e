"""The page that lists a player's ways to sign in, and those that add or remove a second factor."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Any, cast

from allauth.mfa.models import Authenticator
from allauth.mfa.totp import views as totp
from allauth.mfa.webauthn import views as webauthn
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache

from accounts.mailable_address import must_confirm
from accounts.models import Player
from accounts.revocation import lock_signed_in_player
from accounts.sign_in import provider_accounts, second_factors

Type = Authenticator.Type


@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    """Show the security page: the player's second factors, recovery codes and providers."""
    player = cast(Player, request.user)
    own = list(Authenticator.objects.filter(user=player).order_by("pk"))
    codes = next((each.wrap() for each in own if each.type == Type.RECOVERY_CODES), None)
    connected = {each.provider: each for each in provider_accounts.connections_of(player)}
    context = {
        "app": next((each for each in own if each.type == Type.TOTP), None),
        "passkeys": [each for each in own if each.type == Type.WEBAUTHN],
        "codes_left": len(codes.get_unused_codes()) if codes else None,
        "passkeys_work": _passkeys_work(request),
        "is_required": second_factors.lacks_required_factor(player),
        "providers": [
            (provider, provider_accounts.provider_name(provider), connected.get(provider))
            for provider in provider_accounts.configured_providers() | connected
        ],
    }
    return render(request, "mfa/index.html", context)


def _passkeys_work(request: HttpRequest) -> bool:
    """Return True if browsers allow passkeys here: on localhost, or a host name over HTTPS."""
    host = split_domain_port(request.get_host())[0]
    with suppress(ValueError):
        ip_address(host.strip("[]"))
        return False
    return request.is_secure() or host == "localhost"


class AddFactorMixin:
    """Refuse a factor that the player may not add. With their first, end their other sign-ins."""

    type: str
    limit: int
    too_many: str

    def refusal(self, request: HttpRequest) -> HttpResponse | None:
        """Return a redirect with a message if the player may not add this factor, or else None."""
        player = cast(Player, request.user)
        if must_confirm(player):
            # Otherwise a stranger could keep an address from its owner for good.
            messages.error(request, "Confirm your email address before you add a second factor.")
        elif second_factors.factors_of(player).filter(type=self.type).count() >= self.limit:
            messages.info(request, self.too_many)
        else:
            return None
        return redirect("mfa_index")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return self.refusal(request) or super().dispatch(request, *args, **kwargs)  # type: ignore[misc]  # a mixin

    @transaction.atomic
    def form_valid(self: Any, form: Any) -> Any:
        player = self.request.user
        lock_signed_in_player(player)
        if refusal := self.refusal(self.request):
            return refusal
        if not second_factors.has_second_factor(player):
            second_factors.end_other_sign_ins(self.request, player)
        return super().form_valid(form)  # type: ignore[misc]  # a mixin


class AddApp(AddFactorMixin, totp.ActivateTOTPView):
    type, limit = Type.TOTP, 1
    too_many = "You have an authenticator app already. To use another, remove it first."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """Put the QR code in the page, since the content security policy allows no data: image."""
        context = super().get_context_data(**kwargs)
        drawing = context["totp_svg"]  # one path, with no text of the player's
        return context | {"qr_code": mark_safe(drawing[drawing.index("<svg") :])}


class AddPasskey(AddFactorMixin, webauthn.AddWebAuthnView):
    type, limit = Type.WEBAUTHN, second_factors.MAX_PASSKEYS
    too_many = f"You have {limit} passkeys, which is the limit. Remove one first."


class RemoveFactorMixin:
    """Redirect a repeated removal to the security page, where allauth would give a 404."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]  # a mixin
        except Http404:
            return redirect("mfa_index")

    def get_success_url(self) -> str:
        return reverse("mfa_index")


class RemoveApp(RemoveFactorMixin, totp.DeactivateTOTPView):
    pass


class RemovePasskey(RemoveFactorMixin, webauthn.RemoveWebAuthnView):
    pass
