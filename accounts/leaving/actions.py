"""Closing an account, for a while or for good. Each app does its part on a signal."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Q

from accounts.models import ANONYMOUS_NAME, Block, Player, Report, Session
from accounts.signals import account_closed, account_closing, account_deleted


def suspend(player: Player) -> None:
    with transaction.atomic():
        _close(player)


def reinstate(player: Player) -> None:
    Player.objects.filter(pk=player.pk, is_deleted=False).update(is_active=True)


def delete_account(player: Player) -> None:
    """The row stays, emptied, since seats and results point to it."""
    with transaction.atomic():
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
    Session.objects.filter(player_id=player.pk).delete()


def _make_anonymous(player: Player) -> Player:
    """Saving a new player over the old one resets every field, including those added later."""
    name = ANONYMOUS_NAME.format(player.pk)
    anonymous = Player(pk=player.pk, username=name, is_active=False, is_deleted=True)
    anonymous.set_unusable_password()
    anonymous.save(force_update=True)
    return anonymous


def _forget(player: Player) -> None:
    EmailAddress.objects.filter(user=player).delete()
    Block.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    Report.objects.filter(Q(reporter=player) | Q(reported=player)).delete()
    player.groups.clear()
    player.user_permissions.clear()
    players = ContentType.objects.get_for_model(Player)
    logged = LogEntry.objects.filter(content_type=players, object_id=str(player.pk))
    logged.update(object_repr=player.username)
