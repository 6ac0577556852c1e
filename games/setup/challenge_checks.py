"""Whom a host may challenge, how many challenges they may have, and who accepts automatically."""

from collections.abc import Iterable

from django.utils import timezone

from accounts.models import Player
from accounts.safety.block_queries import is_blocked_either_way
from games.errors import Refused
from games.models import Game
from games.play.deadlines import DAY

MAX_FORMING_GAMES = 100
MAX_CHALLENGES_TO_ONE_PLAYER = 25
# With this many games under way, a person who accepts automatically is asked after all.
MAX_AUTO_ACCEPTED = 50
MAX_AUTO_ACCEPTED_FROM_ONE_HOST = 3


def check_may_challenge(guest: Player, others: Iterable[Player]) -> None:
    """Raise `Refused` if the guest takes no challenges, or has a block with one of `others`.

    Every cause has the same message, so that it reveals no block.
    """
    refuses = not guest.is_active or guest.challenges == Player.Challenges.REFUSE
    if refuses or is_blocked_either_way(guest, [each.pk for each in others]):
        raise Refused(f"{guest} is not taking challenges.")


def check_challenge_limits(host: Player, guests: Iterable[Player]) -> None:
    """Raise `Refused` if the host has too many unanswered games, in all or with one guest."""
    waiting = Game.objects.filter(host=host, status=Game.Status.FORMING)
    if (count := waiting.count()) > MAX_FORMING_GAMES:
        raise Refused(
            f"You have {MAX_FORMING_GAMES} games waiting for players, which is the limit. "
            "Withdraw some first."
        )
    for guest in guests:
        if (
            count >= MAX_CHALLENGES_TO_ONE_PLAYER
            and waiting.of(guest).count() >= MAX_CHALLENGES_TO_ONE_PLAYER
        ):
            raise Refused(
                f"{guest} has {MAX_CHALLENGES_TO_ONE_PLAYER} challenges from you to answer, "
                "which is the limit."
            )


def always_accepts(guest: Player) -> bool:
    """Return True if every challenge that names their button is accepted for them."""
    return guest.is_bot and _wants_to_accept(guest)


def _wants_to_accept(guest: Player) -> bool:
    """Return True if the guest has chosen to accept automatically and is not on vacation."""
    return guest.challenges == Player.Challenges.ACCEPT and not guest.is_on_vacation


def accepts_automatically(guest: Player, game: Game) -> bool:
    """Return True if this challenge is accepted for the guest without asking them.

    For a person it never is where a clock could run out before they have heard of the game.
    """
    if always_accepts(guest):
        return True
    if not _wants_to_accept(guest):
        return False
    if game.move_time is not None and game.move_time < DAY:
        return False
    agreed = Game.objects.filter(status__in=Game.UNDER_WAY, seats__player=guest, seats__taken=True)
    hosts = [host for _, host in agreed.values_list("pk", "host").distinct()[:MAX_AUTO_ACCEPTED]]
    from_this_host = hosts.count(game.host_id) + _recently_aborted_count(guest, game.host_id)
    return len(hosts) < MAX_AUTO_ACCEPTED and from_this_host < MAX_AUTO_ACCEPTED_FROM_ONE_HOST


def _recently_aborted_count(guest: Player, host_id: int) -> int:
    """Count the host's games with the guest that were aborted in the last day.

    Otherwise a host could start and abort games without end, with the guest never asked.
    """
    now = timezone.now()
    aborted = Game.objects.filter(
        status=Game.Status.ABORTED, changed_at__gt=now - DAY, changed_at__lte=now
    )
    return aborted.filter(host=host_id).of(guest).count()
