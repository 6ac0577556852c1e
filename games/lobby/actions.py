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
from games.models.limits import Limits, Pick
from games.table.actions import begin_play

MOST_UNANSWERED = 100
MOST_UNANSWERED_BY_ONE = 25


class Place(NamedTuple):
    """A seat as the host asks for it. With no player it is open; with no button, theirs to pick."""

    player: Player | None = None
    button: Pick | None = None


@transaction.atomic
def create_game(
    host: Player, places: Sequence[Place], rules: Rules, request_key: str, limits: Limits = Limits()
) -> Game:
    """A repeat of the same request, even at the same instant, gives the game already made."""
    terms = {
        "stored_rules": storage.dump(rules),
        "stored_limits": storage.dump(limits),
        "rated": not rules.has_house_rules,
    }
    game, is_new = Game.objects.get_or_create(host=host, request_key=request_key, defaults=terms)
    if not is_new:
        return game
    _check_room(host, places)
    teams = format_of(rules).teams(len(places))
    for number, (player, button) in enumerate(places):
        seat = Seat(game=game, number=number, team=teams[number], player=player)
        seat.taken = player == host
        seat.awaited_since = game.version if player and not seat.taken else None
        if button:
            _give_button(seat, button, host, limits)
        seat.save()
    game = Game.objects.locked(game.pk)
    save_change(game, in_lobby=_is_open(game))
    return game


@transaction.atomic
def take_seat(game_id: int, player: Player, button: Pick | None = None) -> Game:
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
    if not seat.button_name:
        if button is None:
            raise Refused("Choose your button first.")
        _give_button(seat, button, player, game.limits)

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


def _give_button(seat: Seat, pick: Pick, chooser: Player, limits: Limits) -> None:
    if not isinstance(pick, Button):
        if not limits.random_pool().exists():
            raise Refused(f"There are no {limits} to draw from.")
        seat.draws_button = True
    elif not Button.objects.usable_by(chooser).filter(pk=pick.pk).exists():
        raise Refused(f"{pick} cannot be played.")
    elif not limits.narrow(Button.objects.filter(pk=pick.pk)).exists():
        raise Refused(f"This game is for {limits} only, and {pick} is not one of them.")
    else:
        seat.buttons = [pick.copy()]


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
