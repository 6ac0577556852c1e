"""Creating a game and filling its seats. Each function is one transaction, or raises `Refused`."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from buttonmen import Rules, storage
from buttonmen.formats import check_terms, format_of
from games.changes import save_change
from games.errors import NotYourSeat, Refused
from games.lobby import seating
from games.models import Button, Game, Seat
from games.models.buttons import ButtonQuerySet
from games.models.limits import Choice, Limits
from games.table.actions import begin_play

MOST_UNANSWERED = 100
MOST_UNANSWERED_BY_ONE = 25


class Place(NamedTuple):
    """A seat as the host asks for it. With no player it is open; with no button, theirs to pick."""

    player: Player | None = None
    button: Choice | None = None


@transaction.atomic
def create_game(
    host: Player,
    places: Sequence[Place],
    rules: Rules,
    request_key: str,
    limits: Limits = Limits(),
    buttons_each: int = 1,
    move_time: timedelta | None = None,
    rated: bool = True,
) -> Game:
    """A repeat of the same request, even at the same instant, gives the game already made.

    A host who names no button for a seat of their own has yet to sit down in it.
    """
    try:
        check_terms(rules, len(places), buttons_each)
    except ValueError as error:
        raise Refused(str(error)) from None
    terms = {
        "stored_rules": storage.dump(rules),
        "stored_limits": storage.dump(limits),
        "buttons_each": buttons_each,
        "move_time": move_time,
        "rated": rated,
    }
    game, is_new = Game.objects.get_or_create(host=host, request_key=request_key, defaults=terms)
    if not is_new:
        return game
    _check_room(host, places)
    Seat.objects.bulk_create(_lay_seats(game, host, places))
    _check_enough(limits.narrow(Button.objects.usable_by(host)), game, "to choose from")
    game = Game.objects.locked(game.pk)
    _save(game, in_lobby=_is_open(game))
    return game


@transaction.atomic
def take_seat(
    game_id: int, player: Player, *buttons: Choice | None, numbers: Sequence[int] = ()
) -> Game:
    """Accept an invitation or join an open game. Play begins when the last seat is taken.

    `buttons` go, in order, to those of the seats that have none. Without `numbers` the player
    takes the seats they were invited to, or else the first open one.
    """
    game = Game.objects.locked(game_id)
    if _has_sat_down(game, player, numbers):
        return game  # a second click
    _check_forming(game)
    if not game.host.is_active:
        raise Refused("The player who created this game has left the site.")
    seats = _seats_asked_for(game, player, numbers)
    unarmed = [seat for seat in seats if not seat.button_name]
    choices = iter(buttons)
    for seat in unarmed:
        if (choice := next(choices, None)) is None:
            wanted = "a button for each seat" if len(unarmed) > 1 else "your button"
            raise Refused(f"Choose {wanted} first.")
        _give_buttons(game, seat, choice, player)

    was_open = _is_open(game)
    game.version += 1
    for seat in seats:
        seat.player, seat.taken, seat.awaited_since = player, True, None
    if all(each.taken for each in game.seats.all()):
        begin_play(game, player)
    else:
        _await_host(game, player)
    _save(game, in_lobby=was_open)
    return game


@transaction.atomic
def leave(game_id: int, player: Player) -> Game:
    """Open every seat that the player has taken or was invited to."""
    game = Game.objects.locked(game_id)
    _check_forming(game)
    if player.pk == game.host_id and game.is_for_two:
        raise Refused("You created this game for two, so withdraw it instead.")
    own = game.seats_of(player)
    if not own:
        return game  # a second click
    game.version += 1
    for seat in own:
        _vacate(seat)
    _await_host(game, player)
    _save(game, in_lobby=True)
    return game


@transaction.atomic
def invite(game_id: int, host: Player, number: int, guest: Player | None) -> Game:
    """Keep a seat that is not yet taken for this guest, or with no guest open it."""
    game = Game.objects.locked(game_id)
    if host.pk != game.host_id:
        raise NotYourSeat("Only the player who created this game can invite others.")
    _check_forming(game)
    if game.is_for_two:
        raise Refused("This game is for two, so withdraw it and make another.")
    seat = next((each for each in game.seats.all() if each.number == number), None)
    if seat is None:
        raise Refused("This game has no such seat.")
    if seat.player == guest:
        return game  # a second click
    if seat.taken:
        raise Refused(f"Seat {seat.number + 1} has been taken by {seat.name}.")
    held = game.seats_of(guest) if guest else []
    _check_may_hold(str(guest), [*held, seat])
    if not held:
        _check_room(host, [Place(guest)])

    was_open = _is_open(game)
    game.version += 1
    former, asked_at = seat.player, seat.awaited_since
    _vacate(seat)
    if former and asked_at is not None and (kept := seating.kept_for(game, former)):
        kept[0].awaited_since = asked_at  # their invitation stands for their other seats
    seat.player = guest
    if guest and guest != host and not any(each.is_awaited for each in held):
        seat.awaited_since = game.version
    _await_host(game, host)
    _save(game, in_lobby=was_open or _is_open(game))
    return game


@transaction.atomic
def decline(game_id: int, player: Player) -> Game:
    """That is the end of a game for two. A larger one goes on looking for players."""
    game = Game.objects.locked(game_id)
    if not game.is_for_two:
        return leave(game_id, player)
    if player.pk == game.host_id or not game.seats_of(player):
        raise NotYourSeat("Only the player who was challenged can decline.")
    return _cancel(game, Game.Ending.DECLINED, player)


@transaction.atomic
def withdraw(game_id: int, player: Player) -> Game:
    game = Game.objects.locked(game_id)
    if player.pk != game.host_id:
        raise NotYourSeat("Only the player who created this game can withdraw it.")
    return _cancel(game, Game.Ending.WITHDRAWN, player)


def _vacate(seat: Seat) -> None:
    seat.player, seat.taken, seat.awaited_since = None, False, None
    seat.stored_buttons, seat.draws_button = None, False


def _await_host(game: Game, actor: Player) -> None:
    """The host is asked to sit down once another player's answer leaves nobody else to wait for."""
    free = [seat for seat in game.seats.all() if not seat.taken]
    own = [seat for seat in free if seat.player_id == game.host_id]
    if own != free:
        for seat in own:
            seat.awaited_since = None
    elif actor.pk != game.host_id:
        own[0].awaited_since = game.version


def _lay_seats(game: Game, host: Player, places: Sequence[Place]) -> list[Seat]:
    teams = format_of(game.rules).teams(len(places))
    seats: list[Seat] = []
    for number, (player, button) in enumerate(places):
        seat = Seat(game=game, number=number, team=teams[number], player=player)
        held = [each for each in seats if player and each.player == player]
        _check_may_hold(seat.name, [*held, seat])
        if button:
            _give_buttons(game, seat, button, host)
        if player == host:
            seat.taken = bool(button)
        elif player and not held:  # one answer, and so one mail, does for all their seats
            seat.awaited_since = game.version
        seats.append(seat)
    return seats


def _seats_asked_for(game: Game, player: Player, numbers: Sequence[int]) -> list[Seat]:
    if not numbers:
        if offers := seating.offers(game, player):
            return offers[0].seats
        raise NotYourSeat("This challenge is for someone else.")
    asked = [seat for seat in game.seats.all() if seat.number in numbers]
    if len(asked) != len(numbers):
        raise Refused("This game has no such seat.")
    own = game.seats_of(player)
    for seat in asked:
        if not seat.is_open and seat not in own:
            how = "been taken by" if seat.taken else "been kept for"
            raise Refused(f"Seat {seat.number + 1} has {how} {seat.name}.")
    _check_may_hold("You", [*own, *asked])
    return [seat for seat in game.seats.all() if seat in (*own, *asked) and not seat.taken]


def _check_may_hold(who: str, seats: Sequence[Seat]) -> None:
    if not seating.one_may_hold(seats):
        raise Refused(f"{who} cannot have two seats unless they are on the same team.")


def _give_buttons(game: Game, seat: Seat, choice: Choice, chooser: Player) -> None:
    limits = game.limits
    if isinstance(choice, str):
        _check_enough(limits.random_pool(), game, "to draw from")
        seat.draws_button = True
        return
    buttons = choice if isinstance(choice, list) else [choice]
    if len(buttons) != game.buttons_each:
        raise Refused(f"Choose {game.buttons_each} buttons, not {len(buttons)}.")
    for (name, _), copies in Counter((each.name, each.recipe) for each in buttons).items():
        if copies > 1:
            raise Refused(f"A collection has no duplicates, and {name} is in yours twice.")
    for button in buttons:
        if not Button.objects.usable_by(chooser).filter(pk=button.pk).exists():
            raise Refused(f"{button} cannot be played.")
        if not limits.narrow(Button.objects.filter(pk=button.pk)).exists():
            raise Refused(f"This game is for {limits} only, and {button} is not one of them.")
    seat.buttons = [button.copy() for button in buttons]


def _check_enough(buttons: ButtonQuerySet, game: Game, purpose: str) -> None:
    if (count := buttons.count()) < game.buttons_each:
        raise Refused(f"There are {'too few' if count else 'no'} {game.limits} {purpose}.")


def _check_room(host: Player, places: Sequence[Place]) -> None:
    waiting = Game.objects.filter(host=host, status=Game.Status.FORMING)
    if waiting.count() > MOST_UNANSWERED:
        raise Refused(
            f"You have {MOST_UNANSWERED} games waiting for players, which is the limit. "
            "Withdraw some first."
        )
    for guest in {place.player for place in places if place.player} - {host}:
        if waiting.of(guest).count() >= MOST_UNANSWERED_BY_ONE:
            raise Refused(
                f"{guest} has {MOST_UNANSWERED_BY_ONE} challenges from you to answer, "
                "which is the limit."
            )


def _has_sat_down(game: Game, player: Player, numbers: Sequence[int]) -> bool:
    own = {seat.number: seat.taken for seat in game.seats_of(player)}
    return bool(own) and all(own.values()) and all(number in own for number in numbers)


def _is_open(game: Game) -> bool:
    return any(seat.is_open for seat in game.seats.all())


def _save(game: Game, *, in_lobby: bool) -> None:
    """Until a game starts, `rated` is the host's wish. Who is sitting in it then settles it."""
    if game.status != Game.Status.FORMING:
        game.rated = game.rated and game.can_be_rated
    save_change(game, in_lobby=in_lobby)


def _check_forming(game: Game) -> None:
    if game.status == Game.Status.CANCELLED:
        how = game.ending if game.is_for_two else "cancelled"
        raise Refused(f"This game was {how} before it started.")
    if game.status != Game.Status.FORMING:
        raise Refused("This game has already started.")


def _cancel(game: Game, ending: Game.Ending, actor: Player) -> Game:
    if game.ending == ending:
        return game  # a second click
    _check_forming(game)
    game.status, game.ending = Game.Status.CANCELLED, ending
    game.version += 1
    for seat in game.seats.all():
        seat.awaited_since = None
    save_change(game, in_lobby=_is_open(game), actor=actor)
    return game
