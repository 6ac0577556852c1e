"""Load one viewer's private part in a tournament: their allowed actions, game and line-up."""

from typing import Literal

from msgspec import Struct

from games.errors import Refused
from games.models import Button, ButtonCopy, Game
from games.models.games import Viewer
from tournaments.actions.checks import check_may_enter, entry_of, may_manage
from tournaments.actions.organiser_limits import early_start_risk, is_competing
from tournaments.models import Entry, Match, Tournament
from tournaments.pairing import MIN_PLAYERS, Outcome

# Where a player is in the current round. "played" lasts until the game's result is taken.
Stage = Literal["", "starting", "playing", "played", "bye", "done"]


class Participation(Struct, frozen=True):
    """One viewer's entry in a tournament, and what they may do there."""

    status: str = ""  # of their entry, if they have one
    seed: int | None = None
    game: int | None = None  # the id of their game under way
    line_up: tuple[ButtonCopy, ...] = ()  # the buttons that they have yet to play
    used: tuple[int, ...] = ()  # the ids of the buttons that they have been dealt
    may: frozenset[str] = frozenset()  # names from `tournaments.actions`
    why_not_enter: str = ""  # why they cannot enter, while it is open
    stage: Stage = ""
    early_start_risk: str = ""  # why they can start it only while every entrant is here


def participation_of(tournament: Tournament, viewer: Viewer) -> Participation:
    """Return the viewer's participation, which is empty if they are signed out."""
    if not viewer.is_authenticated:
        return Participation()
    entry = entry_of(tournament, viewer)
    is_in, is_open = bool(entry and entry.is_playing), tournament.is_open
    count = tournament.entries.playing().count() if is_open else 0
    why_not = ""
    if is_open and not is_in:
        try:
            check_may_enter(tournament, viewer, entry, count)
        except Refused as refusal:
            why_not = str(refusal)
    is_in_charge = viewer.pk == tournament.organiser_id and not tournament.is_over
    can_manage = may_manage(tournament, viewer) and not (
        tournament.is_over or is_competing(tournament, entry)
    )
    allowed = {
        "enter": is_open and not is_in and not why_not,
        "decline": is_open and entry and entry.status == Entry.Status.INVITED,
        "leave": is_open and is_in,
        "withdraw": tournament.is_running and is_in,
        "change_buttons": is_in and tournament.longest_line_up,
        "invite": is_in_charge and is_open,
        "start": is_in_charge and count >= MIN_PLAYERS,
        "remove": can_manage,
        "cancel": can_manage,
    }
    may = frozenset(action for action, is_allowed in allowed.items() if is_allowed)
    if entry is None:
        return Participation(may=may, why_not_enter=why_not)
    (stage, game), line_up = _current_stage(tournament, entry), _unplayed_line_up(entry)
    risk = early_start_risk(tournament, entry) if "start" in may else ""
    used = tuple(entry.used)
    return Participation(entry.status, entry.seed, game, line_up, used, may, why_not, stage, risk)


def _current_stage(tournament: Tournament, entry: Entry) -> tuple[Stage, int | None]:
    """Return their stage in the current round, and their game if it is under way."""
    if entry.seed is None:
        return "", None
    theirs = tournament.matches.filter(round=tournament.round).of_seed(entry.seed)
    found = theirs.values_list("outcome", "ending", "game", "game__status").first()
    if found is None:
        return "", None
    outcome, ending, game, status = found
    if outcome != Outcome.PENDING:
        return "bye" if ending == Match.Ending.BYE else "done", None
    if game is None:
        return "starting", None
    return ("playing", game) if status == Game.Status.PLAYING else ("played", None)


def _unplayed_line_up(entry: Entry) -> tuple[ButtonCopy, ...]:
    to_come = [pk for pk in entry.line_up if pk not in entry.used]
    buttons = Button.objects.select_related("set").in_bulk(to_come)
    return tuple(buttons[pk].copy() for pk in to_come if pk in buttons)
