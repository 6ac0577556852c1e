"""A player's second factors: an authenticator app and passkeys, with their recovery codes."""

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.allauth_adapter import site_adapter
from accounts.models import Player, Session
from accounts.safety.moderators import is_moderator
from accounts.signals import second_factor_required, sessions_ended

MAX_PASSKEYS = 10


def factors_of(player: Player) -> QuerySet[Authenticator]:
    """Return the player's authenticator app and passkeys, without their recovery codes."""
    own = Authenticator.objects.filter(user=player).order_by("pk")
    return own.exclude(type=Authenticator.Type.RECOVERY_CODES)


def has_second_factor(player: Player) -> bool:
    return factors_of(player).exists()


def lacks_required_factor(player: Player) -> bool:
    """Return True if the player is staff or a moderator, and lacks a required second factor."""
    is_staff = player.is_staff or is_moderator(player)
    is_required = settings.BUTTONMEN_STAFF_SECOND_FACTOR and is_staff
    return is_required and not has_second_factor(player)


def end_other_sign_ins(request: HttpRequest, player: Player) -> None:
    """End the sessions and logins that began before the player had a second factor."""
    others = Session.objects.filter(player_id=player.pk).exclude(pk=request.session.session_key)
    others.delete()
    second_factor_required.send(Player, player=player)
    sessions_ended.send(Player, player=player)


def remove_all_and_notify(player: Player) -> bool:
    """Remove all the player's second factors and tell them. Return False if they had none."""
    removed, _ = Authenticator.objects.filter(user=player).delete()
    if removed:
        site_adapter().send_notification_mail("second_factors_removed", player)
    return bool(removed)
