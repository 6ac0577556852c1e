"""The notices that a tournament sends its players. A pairing needs none, as its game sends one."""

from collections.abc import Iterable, Sequence

from django.contrib.humanize.templatetags.humanize import ordinal

from accounts.models import Player
from buttonmen.english import listed_briefly
from notifications import tournament_notices
from notifications.tournament_notices import TournamentNews
from tournaments.models import Entry, Match, Tournament
from tournaments.settings_in_words import summary_sentence

GAME_GOES_ON = "It goes on as an ordinary game, with its clock, and no longer counts here."


def role_name(tournament: Tournament, player: Player) -> str:
    """Return "The organiser" or "The site's staff", for somebody who removed or cancelled."""
    return "The organiser" if player.pk == tournament.organiser_id else "The site's staff"


def notify_invited(tournament: Tournament, invitees: Iterable[Player]) -> None:
    headline = f"{tournament.organiser} invites you to {tournament}"
    _post(
        tournament,
        (TournamentNews(invitee, headline, summary_sentence(tournament)) for invitee in invitees),
    )


def retract_invitations(tournament: Tournament, entries: Iterable[Entry]) -> None:
    """Retract the notices of invitations that have been answered, or no longer can be."""
    players = [each.player_id for each in entries if each.status == Entry.Status.INVITED]
    tournament_notices.retract(tournament.get_absolute_url(), players)


def notify_unopposed(tournament: Tournament, idle: Iterable[tuple[Entry, Match]]) -> None:
    """Notify the players who have a bye or a walkover in the current round."""
    begun = f"{tournament.occasion(tournament.round)} has begun"
    is_last = tournament.round == tournament.rounds
    detail = "You have no game in this round." + " We will tell you of the next round." * (
        not is_last
    )
    what = {True: "you have a bye", False: "your opponent has left, so you win"}
    notices = (
        TournamentNews(entry.player, f"{begun}: {what[match.pairing.is_bye]}", detail)
        for entry, match in idle
    )
    _post(tournament, notices)


def notify_knocked_out(tournament: Tournament, entry: Entry) -> None:
    name = tournament.pairing_format.round_name(tournament.round, tournament.rounds).lower()
    detail = f"You went out in {name}. We will tell you who wins."
    _post(tournament, [TournamentNews(entry.player, f"You are out of {tournament}", detail)])


def notify_removed(tournament: Tournament, entry: Entry, remover: Player, had_game: bool) -> None:
    detail = f"{role_name(tournament, remover)} took you out."
    if had_game:
        detail += f" You have a game under way. {GAME_GOES_ON}"
    _post(tournament, [TournamentNews(entry.player, f"You were removed from {tournament}", detail)])


def notify_opponent_removed(tournament: Tournament, entries: Iterable[Entry]) -> None:
    headline = f"You have a walkover in {tournament}"
    detail = f"Your opponent was removed during your game. {GAME_GOES_ON}"
    _post(tournament, (TournamentNews(each.player, headline, detail) for each in entries))


def notify_dropped(tournament: Tournament, entry: Entry) -> None:
    detail = f"You ran out of time in {entry.missed} games in a row, so it goes on without you."
    _post(tournament, [TournamentNews(entry.player, f"You were dropped from {tournament}", detail)])


def notify_cancelled(tournament: Tournament, in_games: set[int], actor: Player | None) -> None:
    """Notify the entrants and the organiser, except the `actor` who cancelled it.

    `in_games` are the seeds who have a game under way.
    """
    entries = list(tournament.entries.playing().select_related("player"))
    details = dict.fromkeys(_with_organiser(tournament, entries), tournament.note)
    for entry in entries:
        if entry.seed in in_games:
            details[entry.player] += f" You have a game under way. {GAME_GOES_ON}"
    headline = f"{tournament} was cancelled"
    _post(
        tournament, (TournamentNews(p, headline, text) for p, text in details.items() if p != actor)
    )


def notify_finished(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Tell the organiser and the players who stayed who won, and each player their place."""
    stayed = [
        each for each in entries if each.status in (each.Status.ENTERED, each.Status.KNOCKED_OUT)
    ]
    winners = [each.player for each in stayed if each.is_winner]
    places = {each.player: each.place for each in stayed}
    notices = []
    for player in _with_organiser(tournament, stayed):
        if place := places.get(player):
            detail = f"You finished {ordinal(place)} of {tournament.size}."
        else:
            detail = f"It had {tournament.size} players."
        headline = _result_headline(tournament, winners, player)
        notices.append(TournamentNews(player, headline, f"{detail} {tournament.note}".strip()))
    _post(tournament, notices)


def _result_headline(tournament: Tournament, winners: Sequence[Player], reader: Player) -> str:
    if reader in winners:
        return f"You {'won' if len(winners) == 1 else 'share first place in'} {tournament}"
    if not winners:
        return f"{tournament} is over, with no winner"
    return f"{listed_briefly(winners)} won {tournament}"


def _with_organiser(tournament: Tournament, entries: Iterable[Entry]) -> list[Player]:
    """Return the entries' players and the organiser, each once."""
    return list(dict.fromkeys([*(each.player for each in entries), tournament.organiser]))


def _post(tournament: Tournament, notices: Iterable[TournamentNews]) -> None:
    """Create and queue these notices, each linking to the tournament."""
    tournament_notices.post(tournament.get_absolute_url(), notices)
