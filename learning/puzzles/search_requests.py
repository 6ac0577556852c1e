"""Queue finished duels to be searched: public ones for puzzles, and a player's for mistakes."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.errors import Refused
from games.models import Game
from games.rate_limits import describe_wait
from infra.jobs import thinking_queue
from infra.rate_limits import HOUR, RateLimit
from learning.models import GameSearch, PuzzleSweep, StoredPuzzle
from stats.models import Summary

GAMES_PER_SWEEP = 10
MAX_PUZZLES_FROM_GAMES = 20_000
GAMES_PER_REQUEST = 10
GAMES_PER_PLAYER = RateLimit(30, HOUR)


@transaction.atomic
def queue_public_games() -> None:
    """Queue the next few public duels that `stats` has counted, once the last few are done."""
    sweep = PuzzleSweep.objects.select_for_update().get_or_create(pk=1)[0]
    found = StoredPuzzle.objects.filter(origin=StoredPuzzle.Origin.PUBLIC_GAME)
    if GameSearch.objects.filter(player=None).exists() or found.count() >= MAX_PUZZLES_FROM_GAMES:
        return
    duels = Summary.objects.filter(pk__gt=sweep.last_summary, format="duel", game__is_private=False)
    if batch := list(duels.order_by("pk").values_list("pk", "game")[:GAMES_PER_SWEEP]):
        GameSearch.objects.bulk_create(GameSearch(game_id=game) for _, game in batch)
        sweep.last_summary = batch[-1][0]
        sweep.save()
        thinking_queue.trigger()


def unsearched_games(player: Player) -> QuerySet[Game]:
    """Return the player's finished duels that they have not had searched, latest first."""
    duels = Game.objects.of(player).filter(summary__format="duel")
    return duels.exclude(pk__in=GameSearch.objects.filter(player=player).values("game")).order_by(
        "-summary"
    )


@transaction.atomic
def request_mistakes(player: Player, game: Game | None = None) -> None:
    """Queue this game of the player's, or their latest few. Raise `Refused` if they must wait."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=player.pk, is_active=True):
        return
    games = unsearched_games(player)
    if game:
        games = games.filter(pk=game.pk)
    elif is_searching(player):  # as after a double tap
        return
    for pk in list(games.values_list("pk", flat=True)[:GAMES_PER_REQUEST]):
        if seconds := GAMES_PER_PLAYER.wait_for_rows(
            GameSearch.objects.filter(player=player), "asked_at"
        ):
            if not game and is_searching(player):
                return
            raise Refused(
                f"You can have {GAMES_PER_PLAYER.count} games searched an hour. "
                f"Try again in {describe_wait(seconds)}."
            )
        GameSearch.objects.create(game_id=pk, player=player)
        thinking_queue.trigger()


def is_searching(player: Player) -> bool:
    return GameSearch.objects.filter(player=player).exclude(next_version=None).exists()
