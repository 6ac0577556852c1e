"""What an organiser does."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction

from accounts.blocking import kept_from
from accounts.models import Player
from games import allowances
from games.errors import Refused
from tournaments import news
from tournaments.actions import fairness
from tournaments.actions.checks import (
    check_may_step_in,
    check_not_over,
    check_open,
    check_organiser,
    entry_of,
)
from tournaments.actions.staff_log import log_if_staff
from tournaments.changes import save_change
from tournaments.errors import BadSettings
from tournaments.models import Entry, Tournament
from tournaments.pairing import FEWEST_PLAYERS
from tournaments.plans import Plan
from tournaments.running import rounds
from tournaments.running.endings import call_off

MOST_UNDER_WAY = 10  # of one organiser's
MOST_INVITED = 500  # to one tournament, counting those who have declined


class Invitations(NamedTuple):
    """What became of each name on a list of guests."""

    sent: list[Player]
    waiting: list[Player]  # were invited before, and have yet to answer
    entered: list[Player]


@transaction.atomic
def create(
    organiser: Player, plan: Plan, request_key: str, guests: Collection[Player] = ()
) -> Tournament:
    """A repeat of the same request, even at the same instant, gives the one already made."""
    Player.objects.select_for_update(no_key=True).get(pk=organiser.pk)
    theirs = Tournament.objects.filter(organiser=organiser)
    if made := theirs.filter(request_key=request_key).first():
        return made
    if theirs.filter(status__in=Tournament.UNDER_WAY).count() >= MOST_UNDER_WAY:
        raise Refused(f"You have {MOST_UNDER_WAY} tournaments open or running, which is the limit.")
    if problems := plan.problems():
        raise BadSettings(problems)
    allowances.spend(organiser.pk, {allowances.TOURNAMENTS: 1})

    fields = vars(plan) | {
        "name": " ".join(plan.name.split()),
        "description": plan.description.strip(),
    }
    del fields["sets"], fields["banned"]
    tournament = Tournament.objects.create(organiser=organiser, request_key=request_key, **fields)
    tournament.sets.set(plan.sets)
    tournament.banned.set(plan.banned)
    try:
        invite(tournament.pk, organiser, guests)
    except Refused as refusal:
        raise BadSettings({"guests": str(refusal)}) from None
    return Tournament.objects.get(pk=tournament.pk)


@transaction.atomic
def invite(tournament_id: int, organiser: Player, guests: Collection[Player]) -> Invitations:
    """Invite those who are neither entered nor already invited. An invitation keeps no place."""
    tournament = Tournament.objects.locked(tournament_id)
    check_organiser(tournament, organiser, "invite players")
    check_open(tournament)
    statuses = dict(tournament.entries.values_list("player", "status"))
    others = [each for each in dict.fromkeys(guests) if each != organiser]
    waiting = [each for each in others if statuses.get(each.pk) == Entry.Status.INVITED]
    entered = [each for each in others if statuses.get(each.pk) == Entry.Status.ENTERED]
    new = [each for each in others if each not in waiting and each not in entered]
    known = {pk for pk, status in statuses.items() if status != Entry.Status.REMOVED}
    if new and len(known | {each.pk for each in new}) > MOST_INVITED:
        raise Refused(f"A tournament can have {MOST_INVITED} players invited or entered at most.")
    _check_welcome(organiser, new)
    allowances.spend(organiser.pk, allowances.inviting(new))
    tournament.entries.filter(player__in=new).delete()
    Entry.objects.bulk_create(
        Entry(tournament=tournament, player=guest, status=Entry.Status.INVITED) for guest in new
    )
    news.invited(tournament, new)
    save_change(tournament)
    return Invitations(new, waiting, entered)


@transaction.atomic
def start(tournament_id: int, organiser: Player) -> Tournament:
    """With those who have entered, however it was meant to start."""
    tournament = Tournament.objects.locked(tournament_id)
    check_organiser(tournament, organiser, "start this tournament")
    check_not_over(tournament)
    if tournament.is_running:
        return tournament
    if (count := tournament.entries.playing().count()) < FEWEST_PLAYERS:
        raise Refused(f"A tournament needs {FEWEST_PLAYERS} players, and this one has {count}.")
    if why_not := fairness.why_not_start(tournament, entry_of(tournament, organiser)):
        raise Refused(why_not)
    rounds.begin(tournament)
    save_change(tournament)
    return tournament


@transaction.atomic
def cancel(tournament_id: int, player: Player) -> Tournament:
    """Staff may too."""
    tournament = Tournament.objects.locked(tournament_id)
    check_may_step_in(tournament, player, "cancel this tournament")
    if tournament.status == Tournament.Status.CANCELLED:
        return tournament
    rounds.catch_up(tournament)
    check_not_over(tournament)
    fairness.check_not_competing(tournament, entry_of(tournament, player), "cancel it")
    call_off(tournament, f"{news.title_of(tournament, player)} cancelled it.", player)
    log_if_staff(tournament, player, "Cancelled.")
    save_change(tournament)
    return tournament


def _check_welcome(organiser: Player, guests: Collection[Player]) -> None:
    """Every cause has the same words, so that they give away no block."""
    apart = set(kept_from(organiser).values_list("pk", flat=True))
    for guest in guests:
        if guest.is_computer:
            raise Refused("Computer players do not enter tournaments.")
        if not guest.is_active or guest.challenges == Player.Challenges.REFUSE or guest.pk in apart:
            raise Refused(f"{guest} is not taking invitations.")
