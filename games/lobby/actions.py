"""Creating a game and filling its seats. Each function is one transaction, or raises `Refused`."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from buttonmen import Rules, storage
from buttonmen.formats import format_of
from games.changes import save_change
from games.errors import NotYourSeat, Refused
from games.models import Button, Game, Seat
from games.table.actions import begin_play

MOST_UNANSWERED = 100
MOST_UNANSWERED_BY_ONE = 25


class Place(NamedTuple):
    """A seat as the host asks for it. With no player it is open; with no button, theirs to pick."""

    player: Player | None = None
    button: Button | None = None


@transaction.atomic
def create_game(host: Player, places: Sequence[Place], rules: Rules, request_key: str) -> Game:
    """A repeat of the same request, even at the same instant, gives the game already made."""
    game, is_new = Game.objects.get_or_create(
        host=host, request_key=request_key, defaults={"stored_rules": storage.dump(rules)}
    )
    if not is_new:
        return game
    _check_room(host, places)
    teams = format_of(rules).teams(len(places))
    Seat.objects.bulk_create(
        Seat(
            game=game,
            number=number,
            team=teams[number],
            player=player,
            taken=player == host,
            stored_buttons=storage.dump([button.copy()] if button else []),
            awaited_since=None if player in (None, host) else game.version,
        )
        for number, (player, button) in enumerate(places)
    )
    game = Game.objects.locked(game.pk)
    save_change(game, in_lobby=_is_open(game))
    return game


@transaction.atomic
def take_seat(game_id: int, player: Player, button: Button | None = None) -> Game:
    """Accept a challenge or join an open game. Play begins when the last seat is taken."""
    game = Game.objects.locked(game_id)
    if _has_sat_down(game, player):
        return game  # a second click
    _check_forming(game)
    if not game.host.is_active:
        raise Refused("The player who created this game has left the site.")
    seat = game.seat_on_offer(player)
    if seat is None:
        raise NotYourSeat("This challenge is for someone else.")
    if not seat.buttons:
        if button is None:
            raise Refused("Choose your button first.")
        seat.buttons = [button.copy()]

    was_open = _is_open(game)
    game.version += 1
    seat.player, seat.taken, seat.awaited_since = player, True, None
    if all(each.taken for each in game.seats.all()):
        begin_play(game)
    save_change(game, in_lobby=was_open)
    return game


@transaction.atomic
def decline(game_id: int, player: Player) -> Game:
    game = Game.objects.locked(game_id)
    if player.pk == game.host_id or not game.seats_of(player):
        raise NotYourSeat("Only the player who was challenged can decline.")
    return _cancel(game, Game.Ending.DECLINED)


@transaction.atomic
def withdraw(game_id: int, player: Player) -> Game:
    game = Game.objects.locked(game_id)
    if player.pk != game.host_id:
        raise NotYourSeat("Only the player who created this game can withdraw it.")
    return _cancel(game, Game.Ending.WITHDRAWN)


def _check_room(host: Player, places: Sequence[Place]) -> None:
    waiting = Game.objects.filter(host=host, status=Game.Status.FORMING)
    if waiting.count() > MOST_UNANSWERED:
        raise Refused(
            f"You have {MOST_UNANSWERED} games waiting for players, which is the limit. "
            "Withdraw some first."
        )
    for guest in {place.player for place in places} - {None, host}:
        if waiting.filter(seats__player=guest).count() >= MOST_UNANSWERED_BY_ONE:
            raise Refused(
                f"{guest} has {MOST_UNANSWERED_BY_ONE} challenges from you to answer, "
                "which is the limit."
            )


def _has_sat_down(game: Game, player: Player) -> bool:
    own = game.seats_of(player)
    return bool(own) and all(seat.taken for seat in own)


def _is_open(game: Game) -> bool:
    return any(seat.player_id is None for seat in game.seats.all())


def _check_forming(game: Game) -> None:
    if game.status == Game.Status.CANCELLED:
        raise Refused(f"This game was {game.ending} before it started.")
    if game.status != Game.Status.FORMING:
        raise Refused("This game has already started.")


def _cancel(game: Game, ending: Game.Ending) -> Game:
    if game.ending == ending:
        return game  # a second click
    _check_forming(game)
    game.status, game.ending = Game.Status.CANCELLED, ending
    game.version += 1
    for seat in game.seats.all():
        seat.awaited_since = None
    save_change(game, in_lobby=_is_open(game))
    return game
