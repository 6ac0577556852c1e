"""Who may moderate, whom they may sanction, and whose reports they may read."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Case, Func, IntegerField, OuterRef, Q, QuerySet, Subquery, When

from accounts.models import Player, Report

MODERATORS = Q(is_moderator=True) | Q(is_superuser=True)


def is_moderator(player: Player | AnonymousUser) -> bool:
    """Return True for a moderator or an administrator. This runs no query."""
    return isinstance(player, Player) and (player.is_moderator or player.is_superuser)


def moderators() -> QuerySet[Player]:
    """Return the moderators and administrators who are not suspended."""
    return Player.objects.filter(MODERATORS, is_active=True)


def may_sanction(moderator: Player, player: Player) -> bool:
    """Return True unless the player is an administrator, or a colleague of one who is not."""
    if player.is_superuser or player.is_computer or player.is_guest:
        return False
    return is_moderator(moderator) and may_read_about(moderator, player)


def may_read_about(reader: Player, player: Player) -> bool:
    """Return True if this moderator may read the reports and the log about the player.

    Nobody reads their own, and only administrators read those of moderators. Moderators do read
    those of administrators, since a site may have only one.
    """
    is_colleague = (player.is_moderator or player.is_staff) and not player.is_superuser
    return reader != player and (reader.is_superuser or not is_colleague)


def closed_to(reader: Player, field: str) -> Q:
    """Match the rows whose player, in `field`, `may_read_about` refuses to the reader."""
    own = Q(**{field: reader})
    return own if reader.is_superuser else own | _colleagues(field)


def queue_length() -> Case:
    """Return an annotation for players: how many open reports each may read as a moderator.

    The query that loads a signed-in player has it, so the header's count needs no other.
    """
    waiting = Report.objects.filter(handled_at=None).exclude(reported=OuterRef("pk"))
    return Case(
        When(is_superuser=True, then=_count(waiting)),
        When(is_moderator=True, then=_count(waiting.exclude(_colleagues("reported")))),
        default=0,
    )


def _colleagues(field: str) -> Q:
    is_staff = Q(**{f"{field}__is_moderator": True}) | Q(**{f"{field}__is_staff": True})
    return is_staff & Q(**{f"{field}__is_superuser": False})


def _count(reports: QuerySet[Report]) -> Subquery:
    count = Func("pk", function="COUNT", output_field=IntegerField())
    return Subquery(reports.order_by().values_list(count))
