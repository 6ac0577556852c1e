"""Permission and status checks for the actions. `queries` uses them to decide what to offer."""

from accounts.models import Player
from accounts.safety.block_queries import is_blocked_either_way
from games.errors import Refused
from tournaments.errors import NotTheOrganiser
from tournaments.models import Entry, Tournament

STAFF_PERMISSION = "tournaments.change_tournament"


def may_manage(tournament: Tournament, player: Player) -> bool:
    """Return True for its organiser and for staff, who may remove players and cancel it."""
    return player.pk == tournament.organiser_id or player.has_perm(STAFF_PERMISSION)


def check_may_manage(tournament: Tournament, player: Player, action_phrase: str) -> None:
    if not may_manage(tournament, player):
        raise NotTheOrganiser(f"Only the organiser can {action_phrase}.")


def check_organiser(tournament: Tournament, player: Player, action_phrase: str) -> None:
    if player.pk != tournament.organiser_id:
        raise NotTheOrganiser(f"Only the organiser can {action_phrase}.")


def check_not_over(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.CANCELLED:
        raise Refused("This tournament was cancelled.")
    if tournament.is_over:
        raise Refused("This tournament is over.")


def check_open(tournament: Tournament) -> None:
    check_not_over(tournament)
    if not tournament.is_open:
        raise Refused("This tournament has already started.")


def check_may_enter(
    tournament: Tournament, player: Player, entry: Entry | None, entered: int
) -> None:
    """Raise `Refused` unless the player may enter, given that `entered` players already have."""
    check_open(tournament)
    if player.is_computer:
        raise Refused("Computer players do not enter tournaments.")
    if entry and entry.status == Entry.Status.REMOVED:
        raise Refused("You were removed from this tournament.")
    if tournament.by_invitation and not entry and player.pk != tournament.organiser_id:
        raise Refused("This tournament is by invitation only.")
    if entered >= tournament.capacity:
        raise Refused("This tournament is full.")
    if not player.is_active or is_blocked_either_way(player, [tournament.organiser_id]):
        raise Refused("This tournament is not taking your entry.")


def entry_of(tournament: Tournament, player: Player) -> Entry | None:
    return tournament.entries.filter(player=player).select_related("player").first()
