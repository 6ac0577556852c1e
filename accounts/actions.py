"""Every change to a player's account. These keep allauth's addresses in step with the player."""

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts.models import Player


@transaction.atomic
def create_player(name: str, email: str, password: str, *, staff: bool = False) -> Player:
    """Make a player whose address counts as confirmed. Staff can use the whole admin."""
    player = Player.objects.create_user(name, email, password, is_staff=staff, is_superuser=staff)
    set_address(player, email, confirmed=True)
    return player


@transaction.atomic
def set_address(player: Player, email: str, *, confirmed: bool) -> None:
    """Make this the player's only address, at once. Links sent to any other stop working."""
    player.email = Player.objects.normalize_email(email)
    player.email_confirmed = confirmed
    player.save(update_fields=["email", "email_confirmed"])
    EmailAddress.objects.filter(user=player).exclude(email=player.email).delete()
    EmailAddress.objects.update_or_create(
        user=player, email=player.email, defaults={"primary": True, "verified": confirmed}
    )
