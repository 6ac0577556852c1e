"""Making blocks, open reports and suspensions follow an address from one account to the next.

An `AddressMark` holds a hash of the address. An account has marks only while it is blocked, has an
open report against it, or is suspended.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import AddressKey, AddressMark, Block, Player, Report
from accounts.safety.fingerprints import fingerprint, new_key
from accounts.signals import player_blocked

# An unconfirmed address may be a stranger's, so one account must not be able to mark any number.
MAX_MARKS_PER_PLAYER = 10
BARRED_MESSAGE = "That address cannot be used here. If it is yours, ask whoever runs this site."


def marks_of(email: str) -> QuerySet[AddressMark]:
    """Return the marks of this address, on any account."""
    return AddressMark.objects.filter(digest=_digest(email))


def is_barred(email: str) -> bool:
    """Return True if the address is, or was, that of an account that is suspended."""
    return marks_of(email).filter(is_suspended=True).exists()


def suspended_players() -> QuerySet[Player]:
    """Return the suspended accounts, with the deleted ones whose addresses are still barred."""
    barred = AddressMark.objects.filter(is_suspended=True).values("player")
    return Player.objects.filter(Q(is_active=False, is_deleted=False) | Q(pk__in=barred))


def suspendable(players: QuerySet[Player]) -> QuerySet[Player]:
    """Return those who can be suspended for good. A deleted one needs an address to bar."""
    unbarred = AddressMark.objects.filter(is_suspended=False).values("player")
    return players.filter(Q(is_active=True) | ~Q(suspended_until=None) | Q(pk__in=unbarred))


def mark_address(player: Player) -> None:
    """Mark the player's current address, if they are blocked, reported or suspended."""
    stored = Player.objects.get(pk=player.pk)
    is_followed = (
        not stored.is_active
        or _blocks_against(player).exists()
        or _open_reports_about(player).exists()
    )
    if stored.email and is_followed:
        AddressMark.objects.update_or_create(
            player=player,
            digest=_digest(stored.email),
            defaults={"is_suspended": not stored.is_active},
        )
        # The earliest and the latest are the likeliest to be their own.
        numbers = list(player.address_marks.order_by("pk").values_list("pk", flat=True))
        player.address_marks.filter(pk__in=numbers[MAX_MARKS_PER_PLAYER - 1 : -1]).delete()


def inherit_blocks_and_reports(player: Player) -> None:
    """Give the player the blocks on other accounts that have had their address.

    From a deleted account, they also take over the open reports.
    """
    for mark in marks_of(player.email).exclude(player=player).select_related("player"):
        earlier = mark.player
        for block in _blocks_against(earlier).exclude(player=player).select_related("player"):
            Block.objects.get_or_create(player=block.player, blocked=player)
            player_blocked.send(Player, player=block.player, blocked=player)
        if earlier.is_deleted:
            _move_from_deleted_account(earlier, player)
    mark_address(player)


def delete_unneeded_marks(players: QuerySet[Player]) -> None:
    """Delete the marks of those players who are no longer blocked, reported or suspended."""
    whose = OuterRef("player")
    marks = AddressMark.objects.filter(player__in=players, is_suspended=False)
    marks.filter(~Exists(_blocks_against(whose)), ~Exists(_open_reports_about(whose))).delete()


def _move_from_deleted_account(deleted: Player, player: Player) -> None:
    """Move a deleted account's reports and marks to the player, and delete the blocks on it.

    One Unblock then lifts a block, and staff find the new account.
    """
    _blocks_against(deleted).delete()
    _open_reports_about(deleted).exclude(reporter=player).update(reported=player)
    marks = deleted.address_marks.filter(is_suspended=False)
    marks.exclude(digest__in=player.address_marks.values("digest")).update(player=player)
    marks.delete()
    delete_unneeded_marks(Player.objects.filter(pk=player.pk))


def _blocks_against(player: Player | OuterRef) -> QuerySet[Block]:
    return Block.objects.filter(blocked=player)


def _open_reports_about(player: Player | OuterRef) -> QuerySet[Report]:
    about = Report.objects.filter(reported=player, handled_at=None)
    return about.exclude(kind=Report.Kind.ANSWER)


def _digest(email: str) -> str:
    """Return the address's keyed hash, creating the site's key on first use."""
    key, _ = AddressKey.objects.get_or_create(pk=1, defaults={"secret": new_key()})
    return fingerprint(email, key.secret)
