"""Starting and leaving games. Where a page forgives a second click, the protocol refuses it."""

import re
from copy import copy
from typing import Annotated, Literal
from uuid import uuid4

from django.db import transaction
from msgspec import Meta
from msgspec.structs import replace

from accounts.models import COMPUTER_NAMES, NAME_LENGTH, Player
from api.responder import buttons, scope, stand_ins
from api.responder.arguments import Arguments, ButtonName, Number
from api.responder.models import LONGEST_DESCRIPTION, Annex, Dismissal
from api.responder.wire import Caller, Reply
from buttonmen import Rules, storage
from games.errors import Refused
from games.lobby import actions
from games.lobby.actions import Place
from games.lobby.actions.steps import check_forming
from games.models import Game, Seat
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
        raise Refused(stand_ins.WORKSHOP.description)
    places = [_place(*each) for each in asked.player_info_array]
    _check_places(places, host)
    earlier = _earlier_games(asked.previous_game_id, places, host)
    rules = Rules(wins_needed=(asked.max_wins,) * 2)
    limits = Limits(no_extra_skills=True)
    game = actions.create_game(host, places, rules, uuid4().hex, limits, draws_early=True)
    if asked.description or earlier:
        Annex.objects.create(game=game, description=asked.description, earlier_games=earlier)
    unrated = "" if game.is_rated else " It is unrated."
    return Reply({"gameId": game.pk}, f"Game {game.pk} is made.{unrated}")


@transaction.atomic
def answer_challenge(caller: Caller, asked: Answer) -> Reply:
    player = caller.player
    game = scope.locked(asked.game_id, player)
    if asked.action == "reject":
        return _back_out(game, player)
    seat = scope.own_seat(game, player)
    is_automatic = player.challenges == Player.Challenges.ACCEPT and player.pk != game.host_id
    if seat.taken and is_automatic and not game.is_over:
        # A person's `autoaccept` reads false, so their program cannot know that this is needless.
        return Reply(True, f"You have joined game {game.pk}.")
    check_forming(game)
    if seat.taken:
        raise Refused("You have already agreed to this game.")
    return _sit_down(game, player, None if seat.button_name else RANDOM)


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
    if player.pk != game.host_id:
        scope.own_seat(game, player)
    check_forming(game)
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
    if pick == RANDOM or any(map(_will_draw, game.all_seats)):
        game.stored_limits = storage.dump(replace(game.limits, no_extra_skills=True))
        game.save(update_fields=["stored_limits"])
    actions.take_seat(game.pk, player, pick)
    return Reply(True, f"You have joined game {game.pk}.")


def _will_draw(seat: Seat) -> bool:
    revealed = copy(seat)
    revealed.reveal()
    return revealed.draws_button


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
    return RANDOM if name == stand_ins.RANDOM.name else buttons.named(name)


def _check_places(places: list[Place], host: Player) -> None:
    first, second = (place.player for place in places)
    own = [place for place in places if place.player == host]
    if len(own) > 1:
        raise Refused("You cannot challenge yourself.")
    if first is None or not places[0].button:
        raise Refused("The first seat needs both a player and a button.")
    if own and not own[0].button:
        raise Refused("Choose your own button.")
    if own:
        return
    if second is None:
        raise Refused("A game that you do not play in needs the names of two players here.")
    if first.is_computer and second.is_computer:
        raise Refused("A game needs a person in it, so it cannot be between two computers.")
    if first == second:
        raise Refused(f"{first} cannot have both seats.")


def _earlier_games(pk: int | None, places: list[Place], host: Player) -> list[int]:
    if pk is None:
        return []
    last = scope.find(pk, host)
    if {seat.player for seat in last.all_seats} != {place.player for place in places}:
        raise Refused(f"Game {pk} was not between the same players.")
    if not last.is_over:
        raise Refused(f"Game {pk} is not over.")
    return [pk, *Annex.of(last).earlier_games][:MOST_EARLIER_GAMES]
