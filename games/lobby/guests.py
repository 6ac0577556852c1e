"""Whom a host may challenge, and who says yes without being asked."""

from collections.abc import Iterable

from accounts.blocking import kept_from
from accounts.models import Player
from games.clocks.deadlines import DAY
from games.errors import Refused
from games.models import Game

MOST_UNANSWERED = 100
MOST_UNANSWERED_BY_ONE = 25
# With this many games under way, a player who accepts automatically is asked after all.
MOST_ACCEPTED = 50
MOST_ACCEPTED_FROM_ONE = 3


def check_welcome(guest: Player, company: Iterable[Player]) -> None:
    """Every cause has the same words, so that they give away no block."""
    refuses = not guest.is_active or guest.challenges == Player.Challenges.REFUSE
    if refuses or kept_from(guest).filter(pk__in=[each.pk for each in company]).exists():
        raise Refused(f"{guest} is not taking challenges.")


def check_room(host: Player, guests: Iterable[Player]) -> None:
    waiting = Game.objects.filter(host=host, status=Game.Status.FORMING)
    if waiting.count() > MOST_UNANSWERED:
        raise Refused(
            f"You have {MOST_UNANSWERED} games waiting for players, which is the limit. "
            "Withdraw some first."
        )
    for guest in guests:
        if waiting.of(guest).count() >= MOST_UNANSWERED_BY_ONE:
            raise Refused(
                f"{guest} has {MOST_UNANSWERED_BY_ONE} challenges from you to answer, "
                "which is the limit."
            )


def accepts_at_once(guest: Player, game: Game) -> bool:
    """Never where a clock could run out before they have heard of the game."""
    if guest.challenges != Player.Challenges.ACCEPT or guest.is_on_vacation:
        return False
    if game.move_time is not None and game.move_time < DAY:
        return False
    agreed = Game.objects.filter(status__in=Game.UNDER_WAY, seats__player=guest, seats__taken=True)
    hosts = [host for _, host in agreed.values_list("pk", "host").distinct()[:MOST_ACCEPTED]]
    return len(hosts) < MOST_ACCEPTED and hosts.count(game.host_id) < MOST_ACCEPTED_FROM_ONE
