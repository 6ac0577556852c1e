"""Suspending, reinstating and deleting an account. Other apps do their part on a signal."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts.models import ANONYMOUS_NAME, GuestArrival, Player
from accounts.revocation import revoke_access
from accounts.safety import address_marks
from accounts.signals import account_closed, account_closing, account_deleted


def suspend(player: Player) -> None:
    """Close the account and bar its addresses. Of a deleted account, only the addresses remain."""
    with transaction.atomic():
        _close_account(player)
        address_marks.mark_address(player)
        player.address_marks.update(is_suspended=True)


@transaction.atomic
def reinstate(player: Player) -> None:
    """Lift a suspension. A deleted account stays deleted, but its addresses can sign up again."""
    row = Player.objects.filter(pk=player.pk)
    row.filter(is_deleted=False).update(is_active=True)
    player.address_marks.update(is_suspended=False)
    address_marks.delete_unneeded_marks(row)


def delete_account(player: Player) -> None:
    """Close the account and erase its personal data.

    The row stays, with an anonymous name, since seats and results point to it.
    """
    with transaction.atomic():
        address_marks.mark_address(player)  # before closing, which would look like a suspension
        # Games come first. On PostgreSQL a new name would hold up any move that is writing a
        # notice to this player, while that move held a game that we need.
        _close_account(player)
        anonymous = _make_anonymous(player)
        _erase_personal_data(anonymous)
        account_deleted.send(Player, player=anonymous, old_name=player.username)


def _close_account(player: Player) -> None:
    """Deactivate the player, let other apps end their games, and sign them out."""
    player.is_active = False
    player.save(update_fields=["is_active"])
    account_closing.send(Player, player=player)
    account_closed.send(Player, player=player)
    revoke_access(player)


def _make_anonymous(player: Player) -> Player:
    """Save a blank player over this one, which resets every field, even those added later."""
    name = ANONYMOUS_NAME.format(player.pk)
    anonymous = Player(
        pk=player.pk, username=name, is_active=False, is_deleted=True, is_guest=player.is_guest
    )
    anonymous.set_unusable_password()
    anonymous.save(force_update=True)
    return anonymous


def _erase_personal_data(player: Player) -> None:
    """Delete the player's addresses, ways to sign in, blocks and rights, and logged name."""
    EmailAddress.objects.filter(user=player).delete()
    Authenticator.objects.filter(user=player).delete()
    SocialAccount.objects.filter(user=player).delete()
    GuestArrival.objects.filter(guest=player).update(guest=None)
    blocked = list(player.blocks.values_list("blocked", flat=True))
    player.blocks.all().delete()
    address_marks.delete_unneeded_marks(Player.objects.filter(pk__in=blocked))
    player.groups.clear()
    player.user_permissions.clear()
    players = ContentType.objects.get_for_model(Player)
    logged = LogEntry.objects.filter(content_type=players, object_id=str(player.pk))
    logged.update(object_repr=player.username)
