"""An entrant's actions: entering, declining an invitation, and choosing buttons."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import Player
from games import rate_limits
from games.errors import Refused
from games.models import Button
from tournaments import notices
from tournaments.actions.checks import check_may_enter, check_not_over, check_open, entry_of
from tournaments.allowed_and_dealt_buttons import checked_line_up
from tournaments.models import Entry, Tournament
from tournaments.running import rounds
from tournaments.save_and_broadcast import save_change


@transaction.atomic
def enter(tournament_id: int, player: Player, buttons: Sequence[Button] = ()) -> Tournament:
    """Enter the player, and start the tournament if it was waiting to be full and now is.

    A button is drawn for any round for which they name none.
    """
    tournament = Tournament.objects.locked(tournament_id)
    entry, count = entry_of(tournament, player), tournament.entries.playing().count()
    if entry and entry.is_playing and not tournament.is_over:
        return tournament
    check_may_enter(tournament, player, entry, count)
    if entry and entry.status == Entry.Status.INVITED:
        rate_limits.refund(tournament.organiser_id, rate_limits.invitation_costs([player]))
    entry = entry or Entry(tournament=tournament, player=player)
    notices.retract_invitations(tournament, [entry])
    entry.status, entry.line_up = Entry.Status.ENTERED, checked_line_up(tournament, entry, buttons)
    entry.save()
    if tournament.start == Tournament.Start.WHEN_FULL and count + 1 == tournament.capacity:
        rounds.start_tournament(tournament)
    save_change(tournament)
    return tournament


@transaction.atomic
def decline(tournament_id: int, player: Player) -> Tournament:
    """Decline an invitation. The player may still enter while the tournament is open."""
    tournament = Tournament.objects.locked(tournament_id)
    entry = entry_of(tournament, player)
    if entry and entry.status == Entry.Status.DECLINED:
        return tournament
    check_open(tournament)
    if entry is None or entry.status != Entry.Status.INVITED:
        raise Refused("You have no invitation to answer.")
    notices.retract_invitations(tournament, [entry])
    entry.status = Entry.Status.DECLINED
    entry.save(update_fields=["status"])
    save_change(tournament)
    return tournament


@transaction.atomic
def change_buttons(tournament_id: int, player: Player, buttons: Sequence[Button]) -> Tournament:
    """Replace the player's line-up for all the rounds that are not yet paired."""
    tournament = Tournament.objects.locked(tournament_id)
    check_not_over(tournament)
    entry = entry_of(tournament, player)
    if entry is None or not entry.is_playing:
        raise Refused("You are not playing in this tournament.")
    if tournament.buttons == Tournament.Buttons.CHOSEN and not tournament.longest_line_up:
        why = "Every round is paired" if tournament.new_each_round else "It has started"
        raise Refused(f"{why}, so buttons can no longer be changed.")
    entry.line_up = checked_line_up(tournament, entry, buttons)
    entry.save(update_fields=["line_up"])
    save_change(tournament)
    return tournament
