"""Take, leave, hold and fill the seats of a game that has not started."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import Player
from games import rate_limits
from games.errors import NotYourSeat, Refused
from games.models import Game, Seat
from games.models.button_limits import ButtonChoice
from games.setup import seat_offers
from games.setup.button_choices import give_buttons
from games.setup.challenge_checks import check_challenge_limits, check_may_challenge
from games.setup.computer_seats import check_computer_game_limit, seat_computer
from games.setup.start_and_cancel import (
    await_host,
    cancel,
    check_forming,
    check_may_hold,
    is_listed,
    save_forming_game,
    start,
)


@transaction.atomic
def take_seat(
    game_id: int,
    player: Player,
    *buttons: ButtonChoice | None,
    numbers: Sequence[int] = (),
    key: str = "",
) -> Game:
    """Accept an invitation or join an open game. Play begins when the last seat is taken.

    `buttons` go, in order, to those of the seats that have none. Without `numbers` the player
    takes the seats they were invited to, or else the first open one. `key` is that of the
    challenge link that they came by.
    """
    game = Game.objects.locked(game_id)
    if _is_already_seated(game, player, numbers):
        return game  # a second click
    check_forming(game)
    if not game.host.is_active:
        raise Refused("The player who created this game has left the site.")
    seats = _requested_seats(game, player, numbers, key)
    without_button = [seat for seat in seats if not seat.button_name]
    choices = iter(buttons)
    for seat in without_button:
        if (choice := next(choices, None)) is None:
            wanted = "a button for each seat" if len(without_button) > 1 else "your button"
            raise Refused(f"Choose {wanted} first.")
        give_buttons(game, seat, choice, player)
    if player.pk != game.host_id and any(seat.is_awaited for seat in seats):
        rate_limits.refund(game.host_id, rate_limits.invitation_costs([player]))

    was_open = is_listed(game)
    game.version += 1
    for seat in seats:
        seat.player, seat.taken, seat.awaited_since = player, True, None
    _start_if_full(game, player)
    save_forming_game(game, in_lobby=was_open)
    return game


@transaction.atomic
def hold_seat(game_id: int, player: Player) -> Game:
    """Hold an open seat for a player who will choose their button later."""
    game = Game.objects.locked(game_id)
    check_forming(game)
    was_open = is_listed(game)
    game.version += 1
    for seat in _requested_seats(game, player, (), ""):
        seat.player = player
    save_forming_game(game, in_lobby=was_open)
    return game


@transaction.atomic
def leave(game_id: int, player: Player) -> Game:
    """Open every seat that the player has taken or was invited to.

    A game that was made for two named players cannot go on without either, so it is declined.
    """
    game = Game.objects.locked(game_id)
    if game.seats_of(player) and seat_offers.is_hosted_for_others(game):
        return cancel(game, Game.Ending.DECLINED, player)
    check_forming(game)
    if player.pk == game.host_id and game.is_for_two:
        raise Refused("You created this game for two, so withdraw it instead.")
    own = game.seats_of(player)
    if not own:
        return game  # a second click
    game.version += 1
    for seat in own:
        _vacate(seat)
    await_host(game, player)
    save_forming_game(game, in_lobby=is_listed(game))
    return game


@transaction.atomic
def invite(game_id: int, host: Player, number: int, invitee: Player | None) -> Game:
    """Invite a player to a seat that no person has taken. With no invitee, open the seat."""
    game = Game.objects.locked(game_id)
    if host.pk != game.host_id:
        raise NotYourSeat("Only the player who created this game can invite others.")
    check_forming(game)
    if game.is_for_two:
        raise Refused("This game is for two, so withdraw it and make another.")
    seat = next((each for each in game.all_seats if each.number == number), None)
    if seat is None:
        raise Refused("This game has no such seat.")
    if seat.player == invitee:
        return game  # a second click
    if seat.taken and not seat.is_computer:
        raise Refused(f"Seat {seat.number + 1} has been taken by {seat.name}.")
    computer = invitee if invitee and invitee.is_computer else None
    invitee = None if computer else invitee
    held = game.seats_of(invitee) if invitee else []
    check_may_hold(str(invitee), [*held, seat])
    if invitee and invitee != host and not held:
        others = (each.player for each in game.all_seats if each.player and each != seat)
        check_may_challenge(invitee, host, others)
        check_challenge_limits(host, [invitee])

    was_open = is_listed(game)
    game.version += 1
    former, asked_at = seat.player, seat.awaited_since
    _vacate(seat)
    if former and asked_at is not None and (kept := seat_offers.reserved_for(game, former)):
        kept[0].awaited_since = asked_at  # their invitation stands for their other seats
    seat.player = invitee
    if invitee and invitee != host and not any(each.is_awaited for each in held):
        rate_limits.spend(host.pk, rate_limits.invitation_costs([invitee]))
        seat.awaited_since = game.version
    if computer:
        _seat_computers(game, [seat], computer)
    _start_if_full(game, host)
    save_forming_game(game, in_lobby=was_open or is_listed(game))
    return game


@transaction.atomic
def fill_with_computers(game_id: int, host: Player, level: Player.Level) -> Game:
    """Put a computer in every open seat. A seat reserved for an invitee stays theirs."""
    game = Game.objects.locked(game_id)
    if host.pk != game.host_id:
        raise NotYourSeat("Only the player who created this game can fill its seats.")
    empty = [seat for seat in game.all_seats if seat.is_open]
    if not empty and game.has_computer:
        return game  # a second click
    check_forming(game)
    if not empty:
        raise Refused("This game has no open seat.")
    was_open = is_listed(game)
    game.version += 1
    _seat_computers(game, empty, Player.objects.computer(level))
    _start_if_full(game, host)
    save_forming_game(game, in_lobby=was_open)
    return game


def _seat_computers(game: Game, seats: Sequence[Seat], computer: Player) -> None:
    """Put the computer in these seats. Refuse if over the limit or no person could play."""
    check_computer_game_limit(game)
    for seat in seats:
        seat_computer(game, seat, computer)
    if all(seat.is_computer for seat in game.all_seats):
        raise Refused("A game needs a person in it, so take a seat first.")


def _start_if_full(game: Game, actor: Player) -> None:
    """Start a full game and refund the host's rate limit, or else see if the host is awaited."""
    if all(seat.taken for seat in game.all_seats):
        rate_limits.refund(game.host_id, {rate_limits.GAMES: 1})
        start(game, actor)
    else:
        await_host(game, actor)


def _vacate(seat: Seat) -> None:
    """Clear the seat's player and buttons, without saving."""
    seat.player, seat.taken, seat.awaited_since = None, False, None
    seat.stored_buttons, seat.draws_button, seat.secret_choice = None, False, None


def _requested_seats(game: Game, player: Player, numbers: Sequence[int], key: str) -> list[Seat]:
    """Return the seats that the player would take by this request, or raise `Refused`."""
    offers = seat_offers.offers(game, player, key)
    if not offers and seat_offers.needs_account(game, player):
        raise NotYourSeat("Sign up to join an open game.")
    if not offers:  # the same words whether it is full, needs a link, or has a block in it
        raise NotYourSeat("This challenge is for someone else.")
    if not numbers:
        return offers[0].seats
    asked = [seat for seat in game.all_seats if seat.number in numbers]
    if len(asked) != len(numbers):
        raise Refused("This game has no such seat.")
    own = game.seats_of(player)
    for seat in asked:
        if not seat.is_open and seat not in own:
            how = "been taken by" if seat.taken else "been kept for"
            raise Refused(f"Seat {seat.number + 1} has {how} {seat.name}.")
    check_may_hold("You", [*own, *asked])
    return [seat for seat in game.all_seats if seat in (*own, *asked) and not seat.taken]


def _is_already_seated(game: Game, player: Player, numbers: Sequence[int]) -> bool:
    own = {seat.number: seat.taken for seat in game.seats_of(player)}
    return bool(own) and all(own.values()) and all(number in own for number in numbers)
