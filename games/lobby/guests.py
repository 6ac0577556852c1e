"""Whom a host may challenge, and who says yes without being asked."""

from collections.abc import Iterable

from django.utils import timezone

from accounts.blocking import is_kept_from
from accounts.models import Player
from games.clocks.deadlines import DAY
from games.errors import Refused
from games.models import Game

MOST_UNANSWERED = 100
MOST_UNANSWERED_BY_ONE = 25
# With this many games under way, a person who accepts automatically is asked after all.
MOST_ACCEPTED = 50
MOST_ACCEPTED_FROM_ONE = 3


def check_welcome(guest: Player, company: Iterable[Player]) -> None:
    """Every cause has the same words, so that they give away no block."""
    refuses = not guest.is_active or guest.challenges == Player.Challenges.REFUSE
    if refuses or is_kept_from(guest, [each.pk for each in company]):
        raise Refused(f"{guest} is not taking challenges.")


def check_room(host: Player, guests: Iterable[Player]) -> None:
    waiting = Game.objects.filter(host=host, status=Game.Status.FORMING)
    if (count := waiting.count()) > MOST_UNANSWERED:
        raise Refused(
            f"You have {MOST_UNANSWERED} games waiting for players, which is the limit. "
            "Withdraw some first."
        )
    for guest in guests:
        if count >= MOST_UNANSWERED_BY_ONE and waiting.of(guest).count() >= MOST_UNANSWERED_BY_ONE:
            raise Refused(
                f"{guest} has {MOST_UNANSWERED_BY_ONE} challenges from you to answer, "
                "which is the limit."
            )


def always_accepts(guest: Player) -> bool:
    """Return True if every challenge that names their button is accepted for them."""
    return guest.is_bot and _wants_to_accept(guest)


def _wants_to_accept(guest: Player) -> bool:
    return guest.challenges == Player.Challenges.ACCEPT and not guest.is_on_vacation


def accepts_at_once(guest: Player, game: Game) -> bool:
    """For a person, never where a clock could run out before they have heard of the game."""
    if always_accepts(guest):
        return True
    if not _wants_to_accept(guest):
        return False
    if game.move_time is not None and game.move_time < DAY:
        return False
    agreed = Game.objects.filter(status__in=Game.UNDER_WAY, seats__player=guest, seats__taken=True)
    hosts = [host for _, host in agreed.values_list("pk", "host").distinct()[:MOST_ACCEPTED]]
    from_this_host = hosts.count(game.host_id) + _dropped_lately(guest, game.host_id)
    return len(hosts) < MOST_ACCEPTED and from_this_host < MOST_ACCEPTED_FROM_ONE


def _dropped_lately(guest: Player, host_id: int) -> int:
    """Or a host could start a game and give it up, again and again, with nobody asked."""
    now = timezone.now()
    aborted = Game.objects.filter(
        status=Game.Status.ABORTED, changed_at__gt=now - DAY, changed_at__lte=now
    )
    return aborted.filter(host=host_id).of(guest).count()
