"""Which seats of a forming game a player may take, and how seats are grouped and labelled."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.crypto import constant_time_compare

from accounts.current_club import club
from accounts.safety.block_queries import is_blocked_either_way
from games.models import Game, Seat
from games.models.games import Viewer


class SeatGroup(NamedTuple):
    """The numbers of seats that are shown together, such as a team's."""

    name: str
    numbers: list[int]
    is_team: bool = False


class SeatOffer(NamedTuple):
    """Seats that a player can take with one answer."""

    label: str
    seats: list[Seat]

    @property
    def key(self) -> str:
        return "-".join(str(seat.number) for seat in self.seats)


def seat_groups(teams: Sequence[int | None]) -> list[SeatGroup]:
    """Group seats, given each one's team. If nobody has a partner, there is one unnamed group."""
    if len(set(teams)) == len(teams):
        return [SeatGroup("", list(range(len(teams))))]
    members = {team: [n for n, each in enumerate(teams) if each == team] for team in teams}
    return [
        SeatGroup("Referee", numbers)
        if team is None
        else SeatGroup(f"Team {team + 1}", numbers, True)
        for team, numbers in members.items()
    ]


def line_up(sides: Sequence[tuple[SeatGroup, str]]) -> str:
    """Return who plays against whom, given each group of seats and its players' names."""
    if teams := " against ".join(names for side, names in sides if side.is_team):
        return teams + "".join(f". Referee: {names}" for side, names in sides if not side.is_team)
    return sides[0][1]


def seat_label(number: int, team: int | None) -> str:
    return "Referee" if team is None else f"Seat {number + 1}"


def one_may_hold(seats: Sequence[Seat]) -> bool:
    """Return True if one player may hold all these seats, which is so within one team."""
    return len({seat.team for seat in seats}) <= 1


def reserved_for(game: Game, player: Viewer) -> list[Seat]:
    """Return the seats that the player is invited to and has not yet taken."""
    return [seat for seat in game.seats_of(player) if not seat.taken]


def is_hosted_for_others(game: Game) -> bool:
    """Return True if it is a game for two in which its host has no seat."""
    return all(seat.player_id != game.host_id for seat in game.all_seats) and game.is_for_two


def decliner(game: Game) -> Seat:
    """Return the seat whose player declined a game for two."""
    invitees = [seat for seat in game.all_seats if seat.player_id != game.host_id]
    return max(invitees, key=lambda seat: seat.has_left)


def only_needs_to_accept(game: Game, player: Viewer) -> bool:
    """Return True if the player is invited, and has no button to choose."""
    kept = reserved_for(game, player) if game.status == Game.Status.FORMING else []
    return bool(kept) and all(seat.button_name for seat in kept)


def may_join(game: Game, player: Viewer, key: str = "") -> bool:
    """Return True unless a block, or the want of the challenge link's `key`, keeps them out."""
    if game.link_key and not (game.includes(player) or constant_time_compare(key, game.link_key)):
        return False
    if not player.is_authenticated:
        return True
    player_ids = {game.host_id, *(seat.player_id for seat in game.all_seats if seat.player_id)}
    return not is_blocked_either_way(player, player_ids)


def needs_account(game: Game, player: Viewer) -> bool:
    """Return True if the player is a guest, and this game's open seats are not for guests."""
    takes_guests = game.link_key and club().takes_guests
    return player.is_authenticated and player.is_guest and not takes_guests


def offers(game: Game, player: Viewer, key: str = "") -> list[SeatOffer]:
    """Return the player's invitation, or else each open seat and team that they may take."""
    if game.status != Game.Status.FORMING or not player.is_authenticated:
        return []
    if not may_join(game, player, key):
        return []
    if kept := reserved_for(game, player):
        return [SeatOffer("Your invitation", kept)]
    if needs_account(game, player):
        return []
    own, seats = game.seats_of(player), game.all_seats
    free = [seat for seat in seats if seat.is_open and one_may_hold([*own, seat])]
    found = [SeatOffer(seat_label(seat.number, seat.team), [seat]) for seat in free]
    for side in seat_groups([seat.team for seat in seats]):
        members = [seats[number] for number in side.numbers]
        if side.is_team and all(seat in free for seat in members):
            found.append(SeatOffer(f"All of {side.name}", members))
    return found
