"""Suspending, reinstating and deleting an account. Other apps do their part on a signal."""

from datetime import datetime

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.utils import timezone

from accounts.models import ANONYMOUS_NAME, GuestArrival, Player
from accounts.revocation import revoke_access
from accounts.safety import address_marks
from accounts.signals import account_closed, account_closing, account_deleted


def suspend(player: Player, until: datetime | None = None) -> None:
    """Close the account and bar its addresses, for good or for a time.

    It replaces any earlier suspension. Of a deleted account, only the addresses remain.
    """
    with transaction.atomic():
        player.suspended_until = until
        player.save(update_fields=["suspended_until"])
        _close_account(player, is_for_good=until is None)
        address_marks.mark_address(player)
        player.address_marks.update(is_suspended=True)


@transaction.atomic
def reinstate(player: Player) -> None:
    """Lift a suspension. A deleted account stays deleted, but its addresses can sign up again."""
    row = Player.objects.filter(pk=player.pk)
    row.update(suspended_until=None)
    row.filter(is_deleted=False).update(is_active=True)
    player.address_marks.update(is_suspended=False)
    address_marks.delete_unneeded_marks(row)


@transaction.atomic
def reinstate_if_due(player: Player) -> None:
    """Lift the player's suspension if its time is up."""
    due = Player.objects.filter(pk=player.pk, suspended_until__lte=timezone.now())
    if due.select_for_update(no_key=True).first():
        reinstate(player)
        player.refresh_from_db(fields=["is_active", "suspended_until"])


def delete_account(player: Player) -> None:
    """Close the account and erase its personal data.

    The row stays, with an anonymous name, since seats and results point to it.
    """
    with transaction.atomic():
        address_marks.mark_address(player)  # before closing, which would look like a suspension
        # Games come first. On PostgreSQL a new name would hold up any move that is writing a
        # notice to this player, while that move held a game that we need.
        _close_account(player, is_for_good=True)
        anonymous = _make_anonymous(player)
        _erase_personal_data(anonymous)
        account_deleted.send(Player, player=anonymous, old_name=player.username)


def _close_account(player: Player, *, is_for_good: bool) -> None:
    """Deactivate the player, let other apps end their games, and sign them out."""
    player.is_active = False
    player.save(update_fields=["is_active"])
    if is_for_good:
        account_closing.send(Player, player=player)
    account_closed.send(Player, player=player, is_for_good=is_for_good)
    revoke_access(player)


def _make_anonymous(player: Player) -> Player:
    """Save a blank player over this one, which resets every field, even those added later."""
    name = ANONYMOUS_NAME.format(player.pk)
    anonymous = Player(
        pk=player.pk, username=name, is_active=False, is_deleted=True, is_guest=player.is_guest
    )
    # A suspension for a time still has to end, since it bars their addresses.
    anonymous.suspended_until = Player.objects.get(pk=player.pk).suspended_until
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
