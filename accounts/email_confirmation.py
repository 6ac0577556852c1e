"""Sending the link that confirms a player's email address."""

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest

from accounts.mailable_address import must_confirm
from accounts.models import Player


def address_to_confirm(player: Player) -> str | None:
    """Return the player's own address if it is unconfirmed, or else any they are moving to."""
    if not settings.BUTTONMEN_SENDS_MAIL:
        return None
    if must_confirm(player):
        return player.email or None
    others = EmailAddress.objects.filter(user=player).exclude(email=player.email)
    return others.values_list("email", flat=True).first()


def send_link(request: HttpRequest, player: Player) -> None:
    """Mail a confirmation link if one is due, and tell the player how that went."""
    email = address_to_confirm(player)
    if email is None:
        return
    if not ratelimit.consume(request, action="confirm_email", key=email):
        messages.info(request, f"We mailed {email} just now. You can ask again in a minute.")
        return
    address, _ = EmailAddress.objects.get_or_create(user=player, email=email)
    address.send_confirmation(request)
    messages.info(request, f"We sent a link to {email}. Open it to confirm the address.")
