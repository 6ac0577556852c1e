"""Actions that take a player out: leaving, withdrawing, removal, and closing their account."""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player
from games.errors import Refused
from games.setup import arranged_games
from tournaments import notices
from tournaments.actions import organiser_limits
from tournaments.actions.checks import check_may_manage, check_not_over, check_open, entry_of
from tournaments.actions.staff_log import log_if_staff
from tournaments.models import Entry, Match, Tournament
from tournaments.running import matches, rounds
from tournaments.running.finish_or_cancel import cancel_tournament
from tournaments.save_and_broadcast import save_change

Status = Entry.Status


@transaction.atomic
def leave(tournament_id: int, player: Player) -> Tournament:
    """Leave before the start. If it has just started, refuse rather than resign their game."""
    tournament = Tournament.objects.locked(tournament_id)
    entry = entry_of(tournament, player)
    if entry and entry.is_playing:
        check_open(tournament)
        _end_entry(tournament, entry, Status.DECLINED)
        save_change(tournament)
    return tournament


@transaction.atomic
def withdraw(tournament_id: int, player: Player) -> Tournament:
    """Withdraw for good after the start, resigning the player's game. Before it, just leave."""
    tournament = Tournament.objects.locked(tournament_id)
    if tournament.is_open:
        return leave(tournament_id, player)
    rounds.collect_late_results(tournament)
    entry = entry_of(tournament, player)
    if entry and entry.status == Status.WITHDRAWN:
        return _advance_and_save(tournament)
    check_not_over(tournament)
    if entry is None or not entry.is_playing:
        raise Refused("You are not playing in this tournament.")
    if game_id := _withdraw(tournament, entry):
        arranged_games.resign(game_id, player)
        matches.collect_results(tournament)
    return _advance_and_save(tournament)


@transaction.atomic
def remove(tournament_id: int, remover: Player, player: Player) -> Tournament:
    """Remove an entrant or an invited player, giving any opponent a walkover.

    Their game plays on: neither an organiser nor staff must be able to hand anyone a rated loss.
    """
    tournament = Tournament.objects.locked(tournament_id)
    check_may_manage(tournament, remover, "remove a player")
    if player == remover:
        raise Refused("You cannot remove yourself, but you can leave or withdraw.")
    rounds.collect_late_results(tournament)
    entry = entry_of(tournament, player)
    if entry and entry.status == Status.REMOVED:
        return _advance_and_save(tournament)
    check_not_over(tournament)
    if entry is None:
        raise Refused(f"{player} is not in this tournament.")
    if not (entry.is_playing or (entry.status == Status.INVITED and tournament.is_open)):
        raise Refused(f"{player} is already out of this tournament.")
    own = entry_of(tournament, remover)
    organiser_limits.check_not_competing(tournament, own, "remove a player")
    organiser_limits.place_last(own)
    match = _pending_match(tournament, entry)
    if entry.is_playing:
        notices.notify_removed(tournament, entry, remover, had_game=bool(match and match.game_id))
    _end_entry(tournament, entry, Status.REMOVED)
    log_if_staff(tournament, remover, f"Removed player number {player.pk}.")
    if match:
        matches.award_walkover(tournament, match, entry)
    return _advance_and_save(tournament)


def leave_every_tournament(player: Player, **_: object) -> None:
    """Take a closing account out of every tournament, before `games` resigns its games.

    A tournament that they organise runs on if it has started, and is otherwise cancelled.
    """
    under_way = tournaments_of(player).filter(status__in=Tournament.UNDER_WAY)
    for tournament in list(under_way.select_for_update(no_key=True)):
        rounds.collect_late_results(tournament)
        entry = entry_of(tournament, player)
        if tournament.is_open and tournament.organiser_id == player.pk:
            cancel_tournament(tournament, "Its organiser has left the site.")
        elif entry and tournament.is_open and entry.status != Status.REMOVED:
            _end_entry(tournament, entry, Status.DECLINED)
        elif entry and tournament.is_running and entry.is_playing:
            _withdraw(tournament, entry)
        _advance_and_save(tournament)


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    """Return the tournaments that they organise or have an entry in, in locking order."""
    theirs = Q(organiser=player) | Q(pk__in=player.entries.values("tournament"))
    return Tournament.objects.filter(theirs).order_by("pk")


def _withdraw(tournament: Tournament, entry: Entry) -> int | None:
    """Mark the entry as withdrawn, and return the id of any game that is left to resign."""
    _end_entry(tournament, entry, Status.WITHDRAWN)
    match = _pending_match(tournament, entry)
    if match and match.game_id is None:
        matches.award_walkover(tournament, match, entry)
    return match.game_id if match else None


def _end_entry(tournament: Tournament, entry: Entry, status: Status) -> None:
    """Save the entry with this status and no line-up, and retract any invitation notice."""
    notices.retract_invitations(tournament, [entry])
    entry.status, entry.line_up = status, []
    entry.save(update_fields=["status", "line_up"])


def _pending_match(tournament: Tournament, entry: Entry) -> Match | None:
    return tournament.matches.pending().of_seed(entry.seed).first() if entry.seed else None


def _advance_and_save(tournament: Tournament) -> Tournament:
    """Advance the tournament and save it.

    A repeated request needs this too, since it may have collected the round's last result.
    """
    rounds.advance(tournament)
    save_change(tournament)
    return tournament
