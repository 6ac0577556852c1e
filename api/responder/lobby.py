"""The calls that create, join, reject, cancel and dismiss games.

The pages ignore a repeated request, but the protocol refuses it.
"""

import re
from copy import copy
from typing import Annotated, Literal
from uuid import uuid4

from django.db import transaction
from msgspec import Meta
from msgspec.structs import replace

from accounts.models import COMPUTER_NAMES, MAX_NAME_LENGTH, Player
from api.responder import buttons, game_fields, game_lookup, placeholder_buttons
from api.responder.arguments import Arguments, ButtonName, Number
from api.responder.caller_and_reply import Caller, Reply
from api.responder.models import Dismissal
from buttonmen import Rules, storage
from games.errors import Refused
from games.models import Game, Seat
from games.models.button_limits import RANDOM, ButtonLimits, ButtonPick
from games.models.games import MAX_DESCRIPTION_LENGTH
from games.setup import actions
from games.setup.actions import Rematch, SeatRequest
from games.setup.start_and_cancel import check_forming

_LEVELS = {name.lower(): level for level, name in COMPUTER_NAMES.items()}
_POSSIBLE_NAME = re.compile(rf"[A-Za-z0-9_ -]{{1,{MAX_NAME_LENGTH}}}")

_PlayerAndButton = Annotated[list[ButtonName | None], Meta(max_length=2)]


class CreateGameArguments(Arguments, frozen=True):
    player_info_array: Annotated[list[_PlayerAndButton], Meta(min_length=2, max_length=2)]
    max_wins: Number
    description: Annotated[str, Meta(max_length=MAX_DESCRIPTION_LENGTH)] = ""
    previous_game_id: Number | None = None
    custom_recipe_array: list[str] = []


class GameIdArguments(Arguments, frozen=True):
    game_id: Number


class ChallengeAnswerArguments(GameIdArguments, frozen=True):
    action: Literal["accept", "reject"]


class JoinArguments(GameIdArguments, frozen=True):
    button_name: ButtonName = ""


@transaction.atomic
def create(caller: Caller, args: CreateGameArguments) -> Reply:
    """Handle createGame: make a challenge, an open game, or a game between two other players."""
    host = caller.player
    if any(args.custom_recipe_array):
        raise Refused(placeholder_buttons.WORKSHOP.description)
    places = [_parse_seat(*each) for each in args.player_info_array]
    _check_seats(places, host)
    rematch = _rematch_of(args.previous_game_id, places, host)
    rules = Rules(wins_needed=(args.max_wins,) * 2)
    limits = ButtonLimits(no_extra_skills=True)
    game = actions.create_game(
        host,
        places,
        rules,
        uuid4().hex,
        limits,
        rematch=rematch,
        draws_early=True,
        description=args.description,
    )
    unrated = "" if game.is_rated else " It is unrated."
    return Reply({"gameId": game.pk}, f"Game {game.pk} is made.{unrated}")


@transaction.atomic
def answer_challenge(caller: Caller, args: ChallengeAnswerArguments) -> Reply:
    """Handle reactToNewGame: accept or reject a challenge."""
    player = caller.player
    game = game_lookup.lock_game(args.game_id, player)
    if args.action == "reject":
        return _reject(game, player)
    seat = game_lookup.own_seat(game, player)
    is_automatic = player.challenges == Player.Challenges.ACCEPT and player.pk != game.host_id
    if seat.taken and is_automatic and not game.is_over:
        # A person's `autoaccept` reads false, so their program cannot know that this is needless.
        return Reply(True, f"You have joined game {game.pk}.")
    check_forming(game)
    if seat.taken:
        raise Refused("You have already agreed to this game.")
    return _take_seat(game, player, None if seat.button_name else RANDOM)


@transaction.atomic
def join(caller: Caller, args: JoinArguments) -> Reply:
    """Handle joinOpenGame: take the open seat, or hold it if a button is still needed."""
    player = caller.player
    game = game_lookup.lock_game(args.game_id, player)
    own = game.seats_of(player)
    if any(seat.taken for seat in own):
        raise Refused("You are already in this game.")
    check_forming(game)
    pick = _parse_button(args.button_name)
    free = (seat for seat in game.all_seats if seat.is_open)
    if pick is None and not own and not all(seat.button_name for seat in free):
        actions.hold_seat(game.pk, player)
        return Reply(True, "The seat is yours. Call joinOpenGame again, with a button, to begin.")
    return _take_seat(game, player, pick)


@transaction.atomic
def cancel(caller: Caller, args: GameIdArguments) -> Reply:
    """Handle cancelOpenGame: withdraw a game that the caller made, before it starts."""
    game = game_lookup.lock_game(args.game_id, caller.player)
    check_forming(game)
    actions.withdraw(game.pk, caller.player)
    return Reply(True, f"Game {game.pk} is cancelled.")


@transaction.atomic
def dismiss(caller: Caller, args: GameIdArguments) -> Reply:
    """Handle dismissGame: remove an ended game from the caller's lists."""
    game = game_lookup.lock_game(args.game_id, caller.player)
    seat = game_lookup.own_seat(game, caller.player)
    if not game.is_over:
        raise Refused(f"Game {game.pk} is not over.")
    _, is_new = Dismissal.objects.get_or_create(seat=seat)
    if not is_new:
        raise Refused(f"You have already dismissed game {game.pk}.")
    return Reply(True, f"Game {game.pk} has left your lists.")


def _reject(game: Game, player: Player) -> Reply:
    """Withdraw, decline or leave a game that has not started, according to the player's role.

    A player who only holds a seat in an open game was never challenged, so cannot cancel it.
    """
    if player.pk != game.host_id:
        game_lookup.own_seat(game, player)
    check_forming(game)
    if player.pk == game.host_id:
        actions.withdraw(game.pk, player)
    elif game_fields.is_open(game):
        actions.leave(game.pk, player)
        return Reply(True, f"You have left game {game.pk}, and its seat is open again.")
    else:
        actions.decline(game.pk, player)
    return Reply(True, f"Game {game.pk} is cancelled.")


def _take_seat(game: Game, player: Player, pick: ButtonPick | None) -> Reply:
    """Seat the player, and limit any random buttons to those that the protocol can play."""
    if pick == RANDOM or any(map(_will_get_random_button, game.all_seats)):
        game.stored_limits = storage.dump(replace(game.limits, no_extra_skills=True))
        game.save(update_fields=["stored_limits"])
    actions.take_seat(game.pk, player, pick)
    return Reply(True, f"You have joined game {game.pk}.")


def _will_get_random_button(seat: Seat) -> bool:
    """Return True if the seat's button is to be drawn, even if that choice is secret."""
    revealed = copy(seat)
    revealed.reveal()
    return revealed.draws_button


def _parse_seat(player: str | None = None, button: str | None = None) -> SeatRequest:
    return SeatRequest(_find_player(player) if player else None, _parse_button(button))


def _find_player(name: str) -> Player | None:
    """Return the player with this name. An unknown name gives None, which leaves the seat open."""
    if not _POSSIBLE_NAME.fullmatch(name):
        raise Refused(f"{name!r} cannot be a player's name.")
    level = _LEVELS.get(name.lower())
    return Player.objects.computer(level) if level else Player.objects.on_record_as(name)


def _parse_button(name: str | None) -> ButtonPick | None:
    """Return the named button, `RANDOM`, or None if no name was given."""
    if not name:
        return None
    return RANDOM if name == placeholder_buttons.RANDOM.name else buttons.get_by_name(name)


def _check_seats(places: list[SeatRequest], host: Player) -> None:
    """Raise `Refused` unless the host may create a game with these players and buttons."""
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


def _rematch_of(pk: int | None, places: list[SeatRequest], host: Player) -> Rematch | None:
    """Return the rematch that `previousGameId` asks for. The protocol allows a game several."""
    if pk is None:
        return None
    last = game_lookup.get_game(pk, host)
    if {seat.player for seat in last.all_seats} != {place.player for place in places}:
        raise Refused(f"Game {pk} was not between the same players.")
    if not last.is_over:
        raise Refused(f"Game {pk} is not over.")
    return Rematch(last, Game.Rematch.NEW, allows_several=True)
