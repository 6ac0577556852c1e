"""Making a game."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from buttonmen import Rules, storage
from buttonmen.formats import check_terms, format_of
from games import allowances
from games.computer.seating import check_room_for_computers, seat_computer
from games.errors import Refused
from games.lobby import draws
from games.lobby.actions.steps import check_may_hold, is_listed, save, start
from games.lobby.choices import Played, check_enough, give_buttons
from games.lobby.guests import accepts_at_once, check_room, check_welcome
from games.models import Button, Game, Seat
from games.models.limits import Choice, Limits


class Place(NamedTuple):
    """A seat as the host asks for it. With no player it is open; with no button, theirs to pick."""

    player: Player | None = None
    button: Choice | Played | None = None


class Rematch(NamedTuple):
    of: Game
    buttons: Game.Rematch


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
    *,
    is_private: bool = False,
    secret_buttons: bool = False,
    by_link: bool = False,
    rematch: Rematch | None = None,
    draws_early: bool = False,
) -> Game:
    """A repeat of the same request, even at the same instant, gives the game already made.

    So does a second rematch of one game, whoever asks for it.
    A host who names no button for a seat of their own has yet to sit down in it.
    With `draws_early`, or a bot in a seat, a duel that awaits an answer draws its buttons now.
    """
    try:
        check_terms(rules, len(places), buttons_each)
    except ValueError as error:
        raise Refused(str(error)) from None
    if rematch and (offered := _already_offered(rematch, host)):
        return offered
    terms = {
        "stored_rules": storage.dump(rules),
        "stored_limits": storage.dump(limits),
        "buttons_each": buttons_each,
        "move_time": move_time,
        "rated": rated,
        "is_private": is_private,
        "secret_buttons": secret_buttons,
        # Only a link can lead a stranger to the open seat of a private game.
        "link_key": secrets.token_urlsafe(16) if by_link or is_private else None,
        "rematch_of": rematch.of if rematch else None,
        "rematch_with": rematch.buttons if rematch else "",
    }
    game, is_new = Game.objects.get_or_create(host=host, request_key=request_key, defaults=terms)
    return _set_up(game, host, places, draws_early) if is_new else game


def _already_offered(rematch: Rematch, player: Player) -> Game | None:
    offered = Game.objects.locked(rematch.of.pk).rematch
    if offered and not offered.includes(player):
        raise Refused("A rematch is going ahead without you.")
    return offered


def _set_up(game: Game, host: Player, places: Sequence[Place], draws_early: bool) -> Game:
    named = dict.fromkeys(each for each, _ in places if each and each != host)
    guests = [each for each in named if not each.is_computer]
    if len(guests) < len(named):
        check_room_for_computers(game)
    for count, guest in enumerate(guests):
        check_welcome(guest, [host, *guests[:count]])
    check_room(host, guests)
    seats = _lay_seats(game, host, places)
    for guest in guests:
        _ask(game, guest, [seat for seat in seats if seat.player == guest])
    is_waiting = not all(seat.taken for seat in seats)
    if is_waiting and (draws_early or any(seat.is_bot for seat in seats)):
        draws.draw_early(game, seats)
        game.save(update_fields=["rated"])
    Seat.objects.bulk_create(seats)
    # A button or collection that is already chosen proves that there are enough.
    if not any(isinstance(button, Button | list) for _, button in places):
        check_enough(game.limits.narrow(Button.objects.usable_by(host)), game, "to choose from")
    game = Game.objects.locked(game.pk)
    if not is_waiting:
        game.version += 1
        start(game, host)
    else:
        if draws.is_redraw(game):
            game.rated = False  # now, so that others see it before they sit down
        asked = [seat.player for seat in seats if seat.player and seat.is_awaited]
        allowances.spend(host.pk, {allowances.GAMES: 1, **allowances.inviting(asked)})
    save(game, in_lobby=is_listed(game))
    return game


def _lay_seats(game: Game, host: Player, places: Sequence[Place]) -> list[Seat]:
    teams = format_of(game.rules).teams(len(places))
    seats: list[Seat] = []
    for number, (player, button) in enumerate(places):
        seat = Seat(game=game, number=number, team=teams[number], player=player)
        held = [each for each in seats if player and each.player == player and not each.is_computer]
        check_may_hold(seat.name, [*held, seat])
        if button:
            give_buttons(game, seat, button, host)
        seat.taken = player == host and bool(button)
        if player and player.is_computer:
            seat_computer(game, seat, player)
        seats.append(seat)
    return seats


def _ask(game: Game, guest: Player, seats: Sequence[Seat]) -> None:
    """A button that is theirs to choose is never chosen for them."""
    if all(seat.button_name for seat in seats) and accepts_at_once(guest, game):
        for seat in seats:
            seat.taken = True
    else:  # one answer, and so one mail, does for all their seats
        seats[0].awaited_since = game.version
