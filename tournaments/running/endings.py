"""The two ways for a tournament to end."""

from django.utils import timezone

from accounts.models import Player
from games import arranged
from tournaments import news
from tournaments.models import Entry, Match, Tournament
from tournaments.pairing import Field, Outcome


def finish(tournament: Tournament, field: Field, entries: dict[int, Entry], note: str) -> None:
    """Nobody wins who has left, or who has no point while others are still there."""
    for standing in tournament.system.standings(field):
        entry = entries[standing.seed]
        entry.place = standing.place
        has_earned_it = standing.points > 0 or len(field.playing) == 1
        entry.is_winner = standing.place == 1 and entry.is_playing and has_earned_it
    Entry.objects.bulk_update(entries.values(), ["place", "is_winner"])
    _end(tournament, Tournament.Status.FINISHED, note)
    news.finished(tournament, list(entries.values()))


def call_off(tournament: Tournament, why: str, actor: Player | None = None) -> None:
    """Games under way go on as ordinary ones, so nobody is given a loss, or spared one."""
    pending = tournament.matches.pending()
    under_way = {each.game_id: each.seeds for each in pending if each.game_id}
    for game_id in sorted(under_way):
        arranged.release(game_id)
    pending.update(outcome=Outcome.NEITHER.value, ending=Match.Ending.CANCELLED)
    _end(tournament, Tournament.Status.CANCELLED, why)
    news.drop_invitations(tournament, tournament.entries.all())
    news.cancelled(tournament, {seed for seeds in under_way.values() for seed in seeds}, actor)


def _end(tournament: Tournament, status: Tournament.Status, note: str) -> None:
    tournament.status, tournament.note = status, note
    tournament.ended_at, tournament.reserve = timezone.now(), []
