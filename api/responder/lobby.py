"""Starting and leaving games. Where a page forgives a second click, the protocol refuses it."""

import re
from typing import Annotated, Literal
from uuid import uuid4

from django.db import transaction
from msgspec import Meta
from msgspec.structs import replace

from accounts.models import COMPUTER_NAMES, NAME_LENGTH, Player
from api.responder import buttons, scope
from api.responder.arguments import Arguments, ButtonName, Number
from api.responder.models import LONGEST_DESCRIPTION, Annex, Dismissal
from api.responder.wire import Caller, Reply
from buttonmen import Rules, storage
from games.errors import NotYourSeat, Refused
from games.lobby import actions
from games.lobby.actions import Place
from games.lobby.actions.steps import check_forming
from games.models import Game
from games.models.limits import RANDOM, Limits, Pick

MOST_EARLIER_GAMES = 10  # whose chat is carried over

_LEVELS = {name.lower(): level for level, name in COMPUTER_NAMES.items()}
_POSSIBLE_NAME = re.compile(rf"[A-Za-z0-9_ -]{{1,{NAME_LENGTH}}}")

_PlayerAndButton = Annotated[list[ButtonName | None], Meta(max_length=2)]


class NewGame(Arguments, frozen=True):
    player_info_array: Annotated[list[_PlayerAndButton], Meta(min_length=2, max_length=2)]
    max_wins: Number
    description: Annotated[str, Meta(max_length=LONGEST_DESCRIPTION)] = ""
    previous_game_id: Number | None = None
    custom_recipe_array: list[str] = []


class OneGame(Arguments, frozen=True):
    game_id: Number


class Answer(OneGame, frozen=True):
    action: Literal["accept", "reject"]


class Joining(OneGame, frozen=True):
    button_name: ButtonName = ""


@transaction.atomic
def create(caller: Caller, asked: NewGame) -> Reply:
    host = caller.player
    if any(asked.custom_recipe_array):
        raise Refused("Custom recipes are played from the workshop, on the site.")
    places = [_place(*each) for each in asked.player_info_array]
    _check_places(places, host)
    earlier = _earlier_games(asked.previous_game_id, places, host)
    rules = Rules(wins_needed=(asked.max_wins,) * 2)
    game = actions.create_game(host, places, rules, uuid4().hex, Limits(no_extra_skills=True))
    if asked.description or earlier:
        Annex.objects.create(game=game, description=asked.description, earlier_games=earlier)
    return Reply({"gameId": game.pk}, f"Game {game.pk} is made.")


@transaction.atomic
def answer_challenge(caller: Caller, asked: Answer) -> Reply:
    player = caller.player
    game = scope.locked(asked.game_id, player)
    seat = scope.own_seat(game, player)
    check_forming(game)
    if asked.action == "reject":
        return _back_out(game, player)
    if seat.taken:
        raise Refused("You have already agreed to this game.")
    if not seat.button_name:
        raise Refused("Your button is yours to choose, so accept by naming it to joinOpenGame.")
    return _sit_down(game, player, None)


@transaction.atomic
def join(caller: Caller, asked: Joining) -> Reply:
    player = caller.player
    game = scope.locked(asked.game_id, player)
    own = game.seats_of(player)
    if any(seat.taken for seat in own):
        raise Refused("You are already in this game.")
    check_forming(game)
    pick = _pick(asked.button_name)
    free = (seat for seat in game.all_seats if seat.is_open)
    if pick is None and not own and not all(seat.button_name for seat in free):
        actions.hold_seat(game.pk, player)
        return Reply(True, "The seat is yours. Call joinOpenGame again, with a button, to begin.")
    return _sit_down(game, player, pick)


@transaction.atomic
def cancel(caller: Caller, asked: OneGame) -> Reply:
    game = scope.locked(asked.game_id, caller.player)
    check_forming(game)
    actions.withdraw(game.pk, caller.player)
    return Reply(True, f"Game {game.pk} is cancelled.")


@transaction.atomic
def dismiss(caller: Caller, asked: OneGame) -> Reply:
    game = scope.locked(asked.game_id, caller.player)
    seat = scope.own_seat(game, caller.player)
    if not game.is_over:
        raise Refused(f"Game {game.pk} is not over.")
    _, is_new = Dismissal.objects.get_or_create(seat=seat)
    if not is_new:
        raise Refused(f"You have already dismissed game {game.pk}.")
    return Reply(True, f"Game {game.pk} has left your lists.")


def _back_out(game: Game, player: Player) -> Reply:
    """One who only holds a seat of an open game was never challenged, so cannot cancel it."""
    if player.pk == game.host_id:
        actions.withdraw(game.pk, player)
    elif scope.is_open(game):
        actions.leave(game.pk, player)
        return Reply(True, f"You have left game {game.pk}, and its seat is open again.")
    else:
        actions.decline(game.pk, player)
    return Reply(True, f"Game {game.pk} is cancelled.")


def _sit_down(game: Game, player: Player, pick: Pick | None) -> Reply:
    """A draw is still to come, so it can be kept to buttons that the caller is able to play."""
    if pick == RANDOM or any(seat.draws_button for seat in game.all_seats):
        game.stored_limits = storage.dump(replace(game.limits, no_extra_skills=True))
        game.save(update_fields=["stored_limits"])
    actions.take_seat(game.pk, player, pick)
    return Reply(True, f"You have joined game {game.pk}.")


def _place(player: str | None = None, button: str | None = None) -> Place:
    return Place(_player(player) if player else None, _pick(button))


def _player(name: str) -> Player | None:
    """An unknown name leaves the seat open."""
    if not _POSSIBLE_NAME.fullmatch(name):
        raise Refused(f"{name!r} cannot be a player's name.")
    level = _LEVELS.get(name.lower())
    return Player.objects.computer(level) if level else Player.objects.on_record_as(name)


def _pick(name: str | None) -> Pick | None:
    if not name:
        return None
    return RANDOM if name == buttons.RANDOM_BUTTON else buttons.named(name)


def _check_places(places: list[Place], host: Player) -> None:
    own = [place for place in places if place.player == host]
    if not own:
        raise NotYourSeat("You can only make a game that you play in.")
    if len(own) > 1:
        raise Refused("You cannot challenge yourself.")
    if not all(places[0]):
        raise Refused("The first seat needs both a player and a button.")
    if not own[0].button:
        raise Refused("Choose your own button.")


def _earlier_games(pk: int | None, places: list[Place], host: Player) -> list[int]:
    if pk is None:
        return []
    last = scope.find(pk, host)
    if {seat.player for seat in last.all_seats} != {place.player for place in places}:
        raise Refused(f"Game {pk} was not between the same players.")
    if not last.is_over:
        raise Refused(f"Game {pk} is not over.")
    return [pk, *Annex.of(last).earlier_games][:MOST_EARLIER_GAMES]
