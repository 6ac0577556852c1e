"""Create a game with its seats, and invite its players."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from accounts.portraits.features import Portrait
from buttonmen import Rules, storage
from buttonmen.formats import check_rules, format_of
from games import rate_limits
from games.errors import Refused
from games.models import Button, Game, Seat
from games.models.button_limits import ButtonChoice, ButtonLimits
from games.models.games import MAX_DESCRIPTION_LENGTH, new_seed
from games.player_text import check_not_muted, check_text
from games.series import series_after
from games.setup import early_draws_and_redraws
from games.setup.button_choices import CarriedButtons, check_enough_buttons, give_buttons
from games.setup.challenge_checks import (
    accepts_automatically,
    check_challenge_limits,
    check_may_challenge,
)
from games.setup.computer_seats import check_computer_game_limit, seat_computer
from games.setup.start_and_cancel import check_may_hold, is_listed, save_forming_game, start


class Character(NamedTuple):
    """The name and face under which a computer plays."""

    name: str
    portrait: Portrait


class SeatRequest(NamedTuple):
    """A seat as the host asks for it. With no player it is open; with no button, they pick."""

    player: Player | None = None
    button: ButtonChoice | CarriedButtons | None = None
    character: Character | None = None  # for a computer


class Rematch(NamedTuple):
    """The game that a new one is a rematch of, and what happens to its buttons."""

    of: Game
    buttons: Game.Rematch
    allows_several: bool = False  # make it even if the game has a rematch already


@transaction.atomic
def create_game(
    host: Player,
    places: Sequence[SeatRequest],
    rules: Rules,
    request_key: str,
    limits: ButtonLimits = ButtonLimits(),
    buttons_each: int = 1,
    move_time: timedelta | None = None,
    rated: bool = True,
    *,
    is_private: bool = False,
    secret_buttons: bool = False,
    by_link: bool = False,
    rematch: Rematch | None = None,
    draws_early: bool = False,
    seed: str = "",
    description: str = "",
) -> Game:
    """Create a game, and start it if every seat is taken.

    A repeat of the same request, even a concurrent one, returns the game already made. So does a
    second rematch of one game, whoever asks for it. A host who names no button for a seat of their
    own has not yet taken it. With `draws_early`, or a bot in a seat, a duel that awaits an answer
    draws its random buttons now. A `seed` must be fresh from `new_seed`.
    """
    try:
        check_rules(rules, len(places), buttons_each)
    except ValueError as error:
        raise Refused(str(error)) from None
    check_text(description, MAX_DESCRIPTION_LENGTH, "A description")
    if rematch and not rematch.allows_several and (offered := _already_offered(rematch, host)):
        return offered
    terms = {
        "stored_rules": storage.dump(rules),
        "stored_limits": storage.dump(limits),
        "buttons_each": buttons_each,
        "move_time": move_time,
        "rated": rated,
        "seed": seed or new_seed(),
        "is_private": is_private,
        "secret_buttons": secret_buttons,
        # Only a link can lead a stranger to the open seat of a private game.
        "link_key": secrets.token_urlsafe(16) if by_link or is_private else None,
        "rematch_of": rematch.of if rematch else None,
        "rematch_with": rematch.buttons if rematch else "",
        "stored_series": storage.dump(series_after(rematch.of)) if rematch else None,
        **_description_fields(description, host, rematch),
    }
    game, is_new = Game.objects.get_or_create(host=host, request_key=request_key, defaults=terms)
    return _seat_players_and_save(game, host, places, draws_early) if is_new else game


def _description_fields(text: str, host: Player, rematch: Rematch | None) -> dict[str, object]:
    """Return a description's fields. One that a rematch keeps has the same author and readers."""
    if not text:
        return {}
    if rematch and text in (rematch.of.description, rematch.of.description_for(host)):
        kept = ("description", "described_by_id", "description_needs_account")
        return dict(Game.objects.values(*kept).get(pk=rematch.of.pk))  # it may just be erased
    if host.is_guest:
        raise Refused("Sign up to give a game a description.")
    check_not_muted(host)
    return {"description": text, "described_by": host}


def _already_offered(rematch: Rematch, player: Player) -> Game | None:
    """Lock the old game and return any rematch of it. Refuse a player who is not in that."""
    offered = Game.objects.locked(rematch.of.pk).rematch
    if offered and not offered.includes(player):
        raise Refused("A rematch is going ahead without you.")
    return offered


def _seat_players_and_save(
    game: Game, host: Player, places: Sequence[SeatRequest], draws_early: bool
) -> Game:
    """Check and seat a new game's players, then start it or save it to await their answers."""
    named = dict.fromkeys(each for each, *_ in places if each and each != host)
    invitees = [each for each in named if not each.is_computer]
    if len(invitees) < len(named):
        check_computer_game_limit(game)
    for count, invitee in enumerate(invitees):
        check_may_challenge(invitee, host, invitees[:count])
    check_challenge_limits(host, invitees)
    _check_accounts(game, places)
    if host.is_guest:
        rate_limits.spend(host.pk, {rate_limits.GUEST_GAMES: 1})
    seats = _build_seats(game, host, places)
    for invitee in invitees:
        _invite(game, invitee, [seat for seat in seats if seat.player == invitee])
    is_waiting = not all(seat.taken for seat in seats)
    if is_waiting and (draws_early or any(seat.is_bot for seat in seats)):
        early_draws_and_redraws.draw_early(game, seats)
        game.save(update_fields=["rated"])
    Seat.objects.bulk_create(seats)
    # A button or collection that is already chosen proves that there are enough.
    if not any(isinstance(each.button, Button | list | CarriedButtons) for each in places):
        check_enough_buttons(
            game.limits.narrow(Button.objects.usable_by(host)), game, "to choose from"
        )
    game = Game.objects.locked(game.pk)
    if not is_waiting:
        game.version += 1
        start(game, host)
    else:
        if early_draws_and_redraws.is_redraw(game):
            game.rated = False  # now, so that others see it before they sit down
        asked = [seat.player for seat in seats if seat.player and seat.is_awaited]
        rate_limits.spend(host.pk, {rate_limits.GAMES: 1, **rate_limits.invitation_costs(asked)})
    save_forming_game(game, in_lobby=is_listed(game))
    return game


def _check_accounts(game: Game, places: Sequence[SeatRequest]) -> None:
    """Raise `Refused` if somebody with no account would challenge a person, or be challenged.

    A rematch is allowed. A guest cannot be blocked, so they get no second offer of the same one.
    """
    host, others = game.host, [each for each, *_ in places if each != game.host]
    if all(each and each.is_computer for each in others):
        return
    if game.rematch_of_id:
        offers = Game.objects.filter(host=host, rematch_of=game.rematch_of_id)
        if host.is_guest and offers.exclude(pk=game.pk).exists():
            raise Refused("A guest can offer a rematch only once. Sign up to challenge anybody.")
    elif host.is_guest:
        raise Refused("Sign up to challenge other people.")
    elif any(each and each.is_guest for each in others):
        raise Refused("A guest can be challenged only by a link.")


def _build_seats(game: Game, host: Player, places: Sequence[SeatRequest]) -> list[Seat]:
    """Return unsaved seats with the requested players and buttons, or raise `Refused`."""
    teams = format_of(game.rules).teams(len(places))
    seats: list[Seat] = []
    for number, (player, button, character) in enumerate(places):
        seat = Seat(game=game, number=number, team=teams[number], player=player)
        held = [each for each in seats if player and each.player == player and not each.is_computer]
        check_may_hold(seat.name, [*held, seat])
        if button:
            give_buttons(game, seat, button, host)
        seat.taken = player == host and bool(button)
        if player and player.is_computer:
            seat_computer(game, seat, player)
            if character:
                seat.character_name = character.name
                seat.character_portrait = character.portrait.code
        seats.append(seat)
    return seats


def _invite(game: Game, invitee: Player, seats: Sequence[Seat]) -> None:
    """Await the invitee's answer, unless they accept automatically and have no button to pick."""
    if all(seat.button_name for seat in seats) and accepts_automatically(invitee, game):
        for seat in seats:
            seat.taken = True
    else:  # one answer, and so one mail, does for all their seats
        seats[0].awaited_since = game.version
