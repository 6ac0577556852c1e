"""Whom a host may challenge, how many challenges they may have, and who accepts automatically."""

from collections.abc import Iterable

from django.utils import timezone

from accounts.models import Follow, Player
from accounts.safety.block_queries import is_blocked_either_way
from games.errors import Refused
from games.models import Game
from games.play.deadlines import DAY

MAX_FORMING_GAMES = 100
MAX_CHALLENGES_TO_ONE_PLAYER = 25
# With this many games under way, a person who accepts automatically is asked after all.
MAX_AUTO_ACCEPTED = 50
MAX_AUTO_ACCEPTED_FROM_ONE_HOST = 3


def takes_challenges_from(invitee: Player, host: Player) -> bool:
    """Return True if the invitee's preferences let the host challenge or invite them."""
    return invitee.pk in open_to_challenge([invitee], host)


def open_to_challenge(players: Iterable[Player], host: Player) -> set[int]:
    """Return the ids of those whose preferences let the host challenge them. One query at most."""
    willing = [p for p in players if p.is_active and p.challenges != Player.Challenges.REFUSE]
    limited = {p.pk for p in willing if p.challenges_only_from_followed and p != host}
    if limited:
        following = Follow.objects.filter(player__in=limited, followed=host)
        limited -= set(following.values_list("player", flat=True))
    return {player.pk for player in willing} - limited


def check_may_challenge(invitee: Player, host: Player, others: Iterable[Player]) -> None:
    """Raise `Refused` if the invitee takes none from the host, or has a block with a player.

    Every cause has the same message, so that it reveals no block.
    """
    players = [each.pk for each in (host, *others)]
    if not takes_challenges_from(invitee, host) or is_blocked_either_way(invitee, players):
        raise Refused(f"{invitee} is not taking challenges.")


def check_challenge_limits(host: Player, invitees: Iterable[Player]) -> None:
    """Raise `Refused` if the host has too many unanswered games, in all or with one invitee."""
    waiting = Game.objects.filter(host=host, status=Game.Status.FORMING)
    if (count := waiting.count()) > MAX_FORMING_GAMES:
        raise Refused(
            f"You have {MAX_FORMING_GAMES} games waiting for players, which is the limit. "
            "Withdraw some first."
        )
    for invitee in invitees:
        if (
            count >= MAX_CHALLENGES_TO_ONE_PLAYER
            and waiting.of(invitee).count() >= MAX_CHALLENGES_TO_ONE_PLAYER
        ):
            raise Refused(
                f"{invitee} has {MAX_CHALLENGES_TO_ONE_PLAYER} challenges from you to answer, "
                "which is the limit."
            )


def always_accepts(invitee: Player) -> bool:
    """Return True if every challenge that names their button is accepted for them."""
    return invitee.is_bot and _wants_to_accept(invitee)


def _wants_to_accept(invitee: Player) -> bool:
    """Return True if the invitee has chosen to accept automatically and is not on vacation."""
    return invitee.challenges == Player.Challenges.ACCEPT and not invitee.is_on_vacation


def accepts_automatically(invitee: Player, game: Game) -> bool:
    """Return True if this challenge is accepted for the invitee without asking them.

    For a person it never is where a clock could run out before they have heard of the game, nor
    from a guest, whom they could not block.
    """
    if always_accepts(invitee):
        return True
    if game.host.is_guest or not _wants_to_accept(invitee):
        return False
    if game.move_time is not None and game.move_time < DAY:
        return False
    agreed = Game.objects.filter(
        status__in=Game.UNDER_WAY, seats__player=invitee, seats__taken=True
    )
    hosts = [host for _, host in agreed.values_list("pk", "host").distinct()[:MAX_AUTO_ACCEPTED]]
    from_this_host = hosts.count(game.host_id) + _recently_aborted_count(invitee, game.host_id)
    return len(hosts) < MAX_AUTO_ACCEPTED and from_this_host < MAX_AUTO_ACCEPTED_FROM_ONE_HOST


def _recently_aborted_count(invitee: Player, host_id: int) -> int:
    """Count the host's games with the invitee that were aborted in the last day.

    Otherwise a host could start and abort games without end, with the invitee never asked.
    """
    now = timezone.now()
    aborted = Game.objects.filter(
        status=Game.Status.ABORTED, changed_at__gt=now - DAY, changed_at__lte=now
    )
    return aborted.filter(host=host_id).of(invitee).count()
