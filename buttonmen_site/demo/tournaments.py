"""The demo's tournaments: one that is over, and one in which the visitor has a game to play."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import uuid4

from accounts.models import Player
from buttonmen_site.demo.simulated_players import SimulatedPlayers
from games.models import Game
from tournaments import actions
from tournaments.models import Tournament
from tournaments.organiser_settings import TournamentSettings
from tournaments.running.periodic_sweep import sweep

MOVE_TIME = timedelta(days=14)  # the longest clock, so that the demo keeps

FINISHED_PLAN = TournamentSettings(
    name="Demo Knockout",
    description="Seven went in, and the top seed had a bye.",
    capacity=7,
    wins_needed=1,
    move_time=MOVE_TIME,
)
RUNNING_PLAN = TournamentSettings(
    name="Demo League",
    description="Everyone plays everyone, one round at a time.",
    format="round_robin",
    capacity=4,
    wins_needed=1,
    move_time=MOVE_TIME,
)


def create_finished(club: SimulatedPlayers) -> None:
    event = _create_and_enter(club, FINISHED_PLAN, list(club.care))
    while games := _games_under_way(event):
        for game in games:
            club.finish(game)


def create_running(club: SimulatedPlayers, visitor: Player) -> None:
    """The second round waits only for the visitor's game, so finishing that begins the third."""
    rivals = [player for player in club.care if player != visitor]
    event = _create_and_enter(club, RUNNING_PLAN, [*rivals[: RUNNING_PLAN.capacity - 1], visitor])
    for game in _games_under_way(event):
        club.finish(game)
    for game in _games_under_way(event):
        if game.seats_of(visitor):
            club.play_to_turn(game, visitor, after=2)
        else:
            club.finish(game)
    sweep()


def _create_and_enter(
    club: SimulatedPlayers, plan: TournamentSettings, players: Sequence[Player]
) -> Tournament:
    event = actions.create(players[0], plan, uuid4().hex)
    legal = [button for button in club.buttons if button.tournament_legal]
    for player in players:
        actions.enter(event.pk, player, [club.random.choice(legal)])
    return event


def _games_under_way(event: Tournament) -> list[Game]:
    sweep()
    return list(Game.objects.filter(pk__in=event.matches.pending().values("game")).with_seats())
