"""Closing an account, for a while or for good. Each app does its part on a signal."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts.access import end_access
from accounts.models import ANONYMOUS_NAME, Player
from accounts.safety import following
from accounts.signals import account_closed, account_closing, account_deleted


def suspend(player: Player) -> None:
    """Close the account and bar its addresses. Of a deleted account, only the addresses remain."""
    with transaction.atomic():
        _close(player)
        following.mark_address(player)
        player.address_marks.update(is_suspended=True)


@transaction.atomic
def reinstate(player: Player) -> None:
    """Lift a suspension. A deleted account stays deleted, but its addresses can sign up again."""
    row = Player.objects.filter(pk=player.pk)
    row.filter(is_deleted=False).update(is_active=True)
    player.address_marks.update(is_suspended=False)
    following.drop_needless_marks(row)


def delete_account(player: Player) -> None:
    """The row stays, emptied, since seats and results point to it."""
    with transaction.atomic():
        following.mark_address(player)  # before closing, which would look like a suspension
        # Games come first. On PostgreSQL a new name would hold up any move that is writing a
        # notice to this player, while that move held a game that we need.
        _close(player)
        anonymous = _make_anonymous(player)
        _forget(anonymous)
        account_deleted.send(Player, player=anonymous, old_name=player.username)


def _close(player: Player) -> None:
    player.is_active = False
    player.save(update_fields=["is_active"])
    account_closing.send(Player, player=player)
    account_closed.send(Player, player=player)
    end_access(player)


def _make_anonymous(player: Player) -> Player:
    """Saving a new player over the old one resets every field, including those added later."""
    name = ANONYMOUS_NAME.format(player.pk)
    anonymous = Player(pk=player.pk, username=name, is_active=False, is_deleted=True)
    anonymous.set_unusable_password()
    anonymous.save(force_update=True)
    return anonymous


def _forget(player: Player) -> None:
    EmailAddress.objects.filter(user=player).delete()
    Authenticator.objects.filter(user=player).delete()
    SocialAccount.objects.filter(user=player).delete()
    blocked = list(player.blocks.values_list("blocked", flat=True))
    player.blocks.all().delete()
    following.drop_needless_marks(Player.objects.filter(pk__in=blocked))
    player.groups.clear()
    player.user_permissions.clear()
    players = ContentType.objects.get_for_model(Player)
    logged = LogEntry.objects.filter(content_type=players, object_id=str(player.pk))
    logged.update(object_repr=player.username)
