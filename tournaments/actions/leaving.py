"""The ways out of a tournament."""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player
from games import arranged
from games.errors import Refused
from tournaments import news
from tournaments.actions import fairness
from tournaments.actions.checks import check_may_step_in, check_not_over, check_open, entry_of
from tournaments.actions.staff_log import log_if_staff
from tournaments.changes import save_change
from tournaments.models import Entry, Match, Tournament
from tournaments.running import matches, rounds
from tournaments.running.endings import call_off

Status = Entry.Status


@transaction.atomic
def leave(tournament_id: int, player: Player) -> Tournament:
    """Before the start. If it has just started, they are refused rather than made to resign."""
    tournament = Tournament.objects.locked(tournament_id)
    entry = entry_of(tournament, player)
    if entry and entry.is_playing:
        check_open(tournament)
        _take_out(tournament, entry, Status.DECLINED)
        save_change(tournament)
    return tournament


@transaction.atomic
def withdraw(tournament_id: int, player: Player) -> Tournament:
    """After the start, and for good. It resigns their game."""
    tournament = Tournament.objects.locked(tournament_id)
    if tournament.is_open:
        return leave(tournament_id, player)
    rounds.catch_up(tournament)
    entry = entry_of(tournament, player)
    if entry and entry.status == Status.WITHDRAWN:
        return _carry_on(tournament)
    check_not_over(tournament)
    if entry is None or not entry.is_playing:
        raise Refused("You are not playing in this tournament.")
    if game_id := _withdraw(tournament, entry):
        arranged.resign(game_id, player)
        matches.take_results(tournament)
    return _carry_on(tournament)


@transaction.atomic
def remove(tournament_id: int, remover: Player, player: Player) -> Tournament:
    """An entrant, or a guest. Their opponent has a walkover, but their game is not touched:
    neither an organiser nor staff must be able to hand anyone a rated loss.
    """
    tournament = Tournament.objects.locked(tournament_id)
    check_may_step_in(tournament, remover, "remove a player")
    if player == remover:
        raise Refused("You cannot remove yourself, but you can leave or withdraw.")
    rounds.catch_up(tournament)
    entry = entry_of(tournament, player)
    if entry and entry.status == Status.REMOVED:
        return _carry_on(tournament)
    check_not_over(tournament)
    if entry is None:
        raise Refused(f"{player} is not in this tournament.")
    if not (entry.is_playing or (entry.status == Status.INVITED and tournament.is_open)):
        raise Refused(f"{player} is already out of this tournament.")
    own = entry_of(tournament, remover)
    fairness.check_not_competing(tournament, own, "remove a player")
    fairness.place_last(own)
    match = _match_of(tournament, entry)
    if entry.is_playing:
        news.removed(tournament, entry, remover, had_game=bool(match and match.game_id))
    _take_out(tournament, entry, Status.REMOVED)
    log_if_staff(tournament, remover, f"Removed player number {player.pk}.")
    if match:
        matches.walk_over(tournament, match, entry)
    return _carry_on(tournament)


def leave_every_tournament(player: Player, **_: object) -> None:
    """Their account is closing, and `games` is about to resign their games.

    What they organise runs on if it has started, and is otherwise cancelled.
    """
    under_way = tournaments_of(player).filter(status__in=Tournament.UNDER_WAY)
    for tournament in list(under_way.select_for_update(no_key=True)):
        rounds.catch_up(tournament)
        entry = entry_of(tournament, player)
        if tournament.is_open and tournament.organiser_id == player.pk:
            call_off(tournament, "Its organiser has left the site.")
        elif entry and tournament.is_open and entry.status != Status.REMOVED:
            _take_out(tournament, entry, Status.DECLINED)
        elif entry and tournament.is_running and entry.is_playing:
            _withdraw(tournament, entry)
        _carry_on(tournament)


def tournaments_of(player: Player) -> QuerySet[Tournament]:
    """All that they organise or have an entry in, in the order in which to lock them."""
    theirs = Q(organiser=player) | Q(pk__in=player.entries.values("tournament"))
    return Tournament.objects.filter(theirs).order_by("pk")


def _withdraw(tournament: Tournament, entry: Entry) -> int | None:
    """Returns the game that is left to resign."""
    _take_out(tournament, entry, Status.WITHDRAWN)
    match = _match_of(tournament, entry)
    if match and match.game_id is None:
        matches.walk_over(tournament, match, entry)
    return match.game_id if match else None


def _take_out(tournament: Tournament, entry: Entry, status: Status) -> None:
    news.drop_invitations(tournament, [entry])
    entry.status, entry.line_up = status, []
    entry.save(update_fields=["status", "line_up"])


def _match_of(tournament: Tournament, entry: Entry) -> Match | None:
    return tournament.matches.pending().of_seed(entry.seed).first() if entry.seed else None


def _carry_on(tournament: Tournament) -> Tournament:
    """Even after a second click, since catching up may have taken the round's last result."""
    rounds.advance(tournament)
    save_change(tournament)
    return tournament
