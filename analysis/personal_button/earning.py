"""Count the games that earn a personal button, and tell players when they have enough.

A sweep follows the games that `stats` has counted, so that finishing a game costs nothing more.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from accounts.models import Player
from analysis.models import EarningSweep, PersonalButton
from games.models import Game, Move, Seat
from notifications import button_notices
from stats.models import Summary

GAMES_NEEDED = 100
MIN_MOVES = 10  # in a game that was resigned or timed out
SWEEP_GAMES = 500


def games_counted(player: Player) -> int:
    """Count the player's finished games with other people, up to `GAMES_NEEDED`."""
    if player.is_guest or player.is_bot or player.is_computer:
        return 0
    people = Seat.objects.filter(game=OuterRef("pk"), player__level="", player__is_bot=False)
    moves = Move.objects.filter(game=OuterRef("pk"), seat__isnull=False).order_by()
    games = Game.objects.of(player).filter(
        Exists(people.exclude(player=player)),
        Q(ending=Game.Ending.PLAYED_OUT) | Q(Exists(moves[MIN_MOVES - 1 :])),
        status=Game.Status.FINISHED,
    )
    return games[:GAMES_NEEDED].count()


def sweep() -> None:
    """Give the right to a personal button to those whose latest games have earned it.

    On a site with older games, it starts from the first and works through them in batches.
    """
    last = EarningSweep.objects.get_or_create(pk=1)[0].last_summary
    batch = list(
        Summary.objects.filter(pk__gt=last).order_by("pk").values_list("pk", "game")[:SWEEP_GAMES]
    )
    if not batch:
        return
    seats = Seat.objects.filter(game__in=[game for _, game in batch])
    players = Player.objects.filter(pk__in=seats.values("player"), is_active=True)
    for player in players.filter(personal_button=None):
        if games_counted(player) >= GAMES_NEEDED:
            _award(player)
    EarningSweep.objects.filter(last_summary=last).update(last_summary=batch[-1][0])


@transaction.atomic
def _award(player: Player) -> None:
    """Record that the player has earned it and tell them, once, unless they have just left."""
    still_here = Player.objects.select_for_update(no_key=True).filter(pk=player.pk, is_active=True)
    if still_here and PersonalButton.objects.get_or_create(player=player)[1]:
        button_notices.post(
            player,
            "You have earned a personal button",
            f"You have finished {GAMES_NEEDED} games with other people. Design a button, and once "
            "it passes the balance check it joins the catalogue under your name.",
            reverse("personal_button"),
        )
