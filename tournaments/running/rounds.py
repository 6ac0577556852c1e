"""Seed the players, and pair one round after another."""

import random

from django.utils import timezone

from buttonmen import storage
from stats.models import Rating
from stats.models.ratings_and_strengths import Pool
from tournaments import notices
from tournaments.allowed_and_dealt_buttons import ButtonDealer
from tournaments.handicaps import Handicapper
from tournaments.models import Entry, Match, Tournament
from tournaments.pairing import MIN_PLAYERS, Outcome, PairedRound, PairingState
from tournaments.running.finish_or_cancel import cancel_tournament, finish_tournament
from tournaments.running.matches import collect_results
from tournaments.settings_in_words import MAX_MISSED_GAMES


def start_tournament(tournament: Tournament) -> None:
    """Seed the entrants and pair round 1, or cancel if too few. The sweep starts the games."""
    entries = list(tournament.entries.playing())
    if len(entries) < MIN_PLAYERS:
        cancel_tournament(
            tournament, f"It needed {MIN_PLAYERS} players by its start, and had {len(entries)}."
        )
        return
    _seed(tournament, entries)
    notices.retract_invitations(tournament, tournament.entries.all())
    tournament.status, tournament.started_at = Tournament.Status.RUNNING, timezone.now()
    tournament.size = len(entries)
    tournament.rounds = tournament.pairing_format.rounds(len(entries), tournament.swiss_rounds)
    advance(tournament)


def advance(tournament: Tournament) -> None:
    """Pair rounds until one has a match to play, or the tournament ends."""
    while tournament.is_running and not tournament.matches.pending().exists():
        entries = tournament.entries.by_seed()
        is_last = tournament.round == tournament.rounds
        if not is_last:
            _drop_absentees(tournament, entries)
        playing = {seed for seed, entry in entries.items() if entry.is_playing}
        pairings = tournament.matches.pairings()
        last = {seed for seed, entry in entries.items() if entry.ranks_last}
        state = PairingState(
            tournament.size, tournament.rounds, playing, pairings, tournament.reserve, last
        )
        if is_last:
            finish_tournament(tournament, state, entries, _why_shortened(tournament))
        elif len(playing) < 2:
            left = "only one player was" if playing else "nobody was"
            finish_tournament(tournament, state, entries, f"It ended early, because {left} left.")
        elif paired := tournament.pairing_format.pair(state):
            _create_round_matches(tournament, paired, entries)
        else:
            why = "those left could not be paired without a repeat or a second bye"
            finish_tournament(tournament, state, entries, f"It ended early, because {why}.")


def collect_late_results(tournament: Tournament) -> None:
    """Collect results since the last sweep, before a withdrawal, removal or cancellation.

    If they finish the tournament, that action is too late. The caller must go on to `advance` or
    end it.
    """
    if (
        tournament.is_running
        and collect_results(tournament)
        and tournament.round == tournament.rounds
    ):
        advance(tournament)


def _seed(tournament: Tournament, entries: list[Entry]) -> None:
    """Give each entry a seed, by rating or at random. Equal ratings are ordered at random."""
    random.SystemRandom().shuffle(entries)
    if tournament.seeding == Tournament.Seeding.RATING:
        rated = Rating.objects.filter(pool=Pool.DUEL, player__entries__tournament=tournament)
        ratings = dict(rated.values_list("player", "rating"))
        entries.sort(key=lambda entry: -ratings.get(entry.player_id, Rating.FIRST))
    for seed, entry in enumerate(entries, 1):
        entry.seed = seed
    Entry.objects.bulk_update(entries, ["seed"])


def _why_shortened(tournament: Tournament) -> str:
    """Return why a Swiss had fewer rounds than were asked for, or "" if it did not."""
    asked, size = tournament.swiss_rounds, tournament.size
    if asked is None or asked == tournament.rounds:
        return ""
    return f"It had {tournament.rounds} rounds, not {asked}, because only {size} players entered."


def _drop_absentees(tournament: Tournament, entries: dict[int, Entry]) -> None:
    """Drop and notify players who lost too many games on time, or whose account is closed."""
    for entry in entries.values():
        # An account may have been closed at the very moment that it entered.
        if entry.is_playing and (entry.missed >= MAX_MISSED_GAMES or not entry.player.is_active):
            entry.status = Entry.Status.DROPPED
            entry.save(update_fields=["status"])
            notices.notify_dropped(tournament, entry)


def _create_round_matches(
    tournament: Tournament, paired: PairedRound, entries: dict[int, Entry]
) -> None:
    """Begin the next round: save its matches, deal buttons, and notify the unopposed.

    If no button can be played, cancel the tournament instead.
    """
    dealer, handicapper = ButtonDealer(tournament, entries.values()), Handicapper(tournament)
    if not dealer.has_buttons:
        cancel_tournament(tournament, "No button on the site could be played any more.")
        return
    tournament.round += 1
    tournament.reserve = paired.reserve
    matches: list[Match] = []
    dealt: list[Entry] = []
    idle: list[tuple[Entry, Match]] = []
    for number, (first, second) in enumerate(paired.pairs):
        match = Match(
            tournament=tournament, round=tournament.round, number=number, first=first, second=second
        )
        matches.append(match)
        present = {s: entries[s] for s in match.seeds if s in entries and entries[s].is_playing}
        if len(present) == 2:
            _assign_buttons(match, list(present.values()), dealer, handicapper)
            dealt += present.values()
        else:
            match.outcome = Outcome.of(first in present, second in present).value
            match.ending = Match.Ending.BYE if match.pairing.is_bye else Match.Ending.WALKOVER
            idle += [(entry, match) for entry in present.values()]
    Match.objects.bulk_create(matches)
    Entry.objects.bulk_update(dealt, ["used"])
    notices.notify_unopposed(tournament, idle)


def _assign_buttons(
    match: Match, entries: list[Entry], dealer: ButtonDealer, handicapper: Handicapper
) -> None:
    """Deal both players' buttons, and set how many rounds each must win."""
    first, second = (dealer.deal(entry) for entry in entries)
    match.stored_buttons = storage.dump((first.copy(), second.copy()))
    match.first_needs = handicapper.wins_needed(first, second)
    match.second_needs = handicapper.wins_needed(second, first)
