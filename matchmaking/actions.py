"""Make, match, cancel and expire requests for an opponent.

All of these hold one lock, so no request is matched twice, or both matched and cancelled.
"""

from datetime import timedelta
from typing import NamedTuple
from uuid import uuid4

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Abs, Coalesce
from django.utils import timezone

from accounts.models import Player
from buttonmen import Rules
from games import rate_limits
from games.errors import Refused
from games.models import Game
from games.setup.arranged_games import Arrangement, start_game
from infra.named_locks import locked_transaction
from matchmaking import broadcast, fair_buttons, presence, queries
from matchmaking.models import MatchRequest
from matchmaking.paces import DAILY_LIFETIME, LIVE_LIFETIME, PRESENT_FOR, TERMS, Pace
from stats.models import Pool, Rating

LOCK = "matchmaking"
KEEP_ENDED_FOR = timedelta(days=7)


class Found(NamedTuple):
    """The answer to a request. With no game, the request is standing."""

    game: Game | None
    is_repeat: bool = False


@locked_transaction(LOCK)
def find_opponent(player: Player, pace: Pace, last_seen: int) -> Found:
    """Start a game with the waiting player who is closest in rating, or leave a request standing.

    `last_seen` is the id of the player's latest request that their page knew of, or 0. If they
    have made another since, or have yet to see its game, this is a repeat and makes nothing new.
    """
    player = Player.objects.get(pk=player.pk)  # they may have been suspended during the wait
    _check_may_ask(player, pace)
    if earlier := queries.requests_of(player).get(pace):
        if earlier.is_standing:
            presence.mark_present(player)
            return Found(_match(earlier, player), is_repeat=True)
        if game := earlier.running_game if earlier.pk > last_seen else earlier.new_game:
            return Found(game, is_repeat=True)
        earlier.delete()
    rate_limits.spend(player.pk, {rate_limits.GAMES: 1})
    now, is_live = timezone.now(), pace == Pace.LIVE
    request = MatchRequest.objects.create(
        player=player,
        pace=pace,
        present_until=now + (PRESENT_FOR if is_live else DAILY_LIFETIME),
        ends_at=now + (LIVE_LIFETIME if is_live else DAILY_LIFETIME),
    )
    if (game := _match(request, player)) is None:
        broadcast.announce_to_player(player.pk)
    return Found(game)


@locked_transaction(LOCK)
def cancel(player: Player, pace: Pace) -> Game | None:
    """Delete the player's request. If it has been matched, return its game and change nothing."""
    request = queries.requests_of(player).get(pace)
    if request and request.game:
        return request.game
    if request:
        request.delete()
        broadcast.announce_to_player(player.pk)
    return None


@locked_transaction(LOCK)
def delete_requests(player: Player) -> None:
    deleted, _ = MatchRequest.objects.filter(player=player).delete()
    if deleted:
        broadcast.announce_to_player(player.pk)


def lapse_old_requests() -> None:
    """Mark the requests whose time is up, tell their players, and delete those long ended."""
    now = timezone.now()
    due = MatchRequest.objects.filter(status=MatchRequest.Status.WAITING, ends_at__lte=now)
    if due.exists():
        with locked_transaction(LOCK):
            for player_id in due.values_list("player", flat=True):
                broadcast.announce_to_player(player_id)
            due.update(status=MatchRequest.Status.LAPSED)
    ended = [MatchRequest.Status.MATCHED, MatchRequest.Status.LAPSED]
    old = MatchRequest.objects.filter(status__in=ended, ends_at__lt=now - KEEP_ENDED_FOR)
    if old.exists():
        old.delete()


def match_standing_requests() -> None:
    """Match requests that have come to fit, as after a vacation, a block or a short absence."""
    for request in MatchRequest.objects.available().select_related("player").order_by("pk"):
        if queries.open_to(request.player).filter(pace=request.pace).exists():
            with locked_transaction(LOCK):
                if MatchRequest.objects.available().filter(pk=request.pk).exists():
                    _match(request, None)


def _check_may_ask(player: Player, pace: Pace) -> None:
    """Raise `Refused` if the player cannot be matched at this pace."""
    if player.is_guest:
        raise Refused("Sign up to be matched with another player.")
    if not player.is_active:
        raise Refused("Your account is closed.")
    if player.is_bot:
        raise Refused("Your account is marked as a bot, and this matches only people.")
    if pace == Pace.DAILY and player.is_on_vacation:
        raise Refused("You are on vacation, which would stop a daily game's clock. End it first.")
    fair_buttons.check_has_buttons()


def _match(request: MatchRequest, actor: Player | None) -> Game | None:
    """Start a game with the closest request that fits, if any. The caller holds the lock."""
    if (other := _closest(request)) is None:
        return None
    players, terms = [other.player, request.player], TERMS[request.pace]
    buttons = [button.copy() for button in fair_buttons.choose_buttons(players)]
    game = start_game(
        list(zip(players, buttons, strict=True)),
        Rules(wins_needed=(terms.wins_needed, terms.wins_needed)),
        Arrangement(occasion="", occasion_url="", move_time=terms.move_time),
        request_key=uuid4().hex,
        actor=actor,
    )
    both = MatchRequest.objects.filter(pk__in=[request.pk, other.pk])
    both.update(status=MatchRequest.Status.MATCHED, game=game, ends_at=timezone.now())
    for player in players:
        broadcast.announce_to_player(player.pk)
    return game


def _closest(request: MatchRequest) -> MatchRequest | None:
    """Return the fitting request that is nearest in rating, however far, and then the oldest."""
    ratings = Rating.objects.filter(pool=Pool.DUEL).values_list("rating", flat=True)
    own = ratings.filter(player=request.player).first()
    theirs = Coalesce(Subquery(ratings.filter(player=OuterRef("player"))), Rating.FIRST)
    gap = Abs(theirs - (Rating.FIRST if own is None else own))
    fitting = queries.open_to(request.player).filter(pace=request.pace)
    return fitting.select_related("player").order_by(gap, "pk").first()
