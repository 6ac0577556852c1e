"""SQLite's work must not grow with a player's other games, even when it has no statistics."""

from uuid import uuid4

import pytest
from django.db import connection

from buttonmen_site.tasks import clear_expired
from games.models import Game, Seat
from notifications.inbox.notice_states import UNREAD, with_states
from notifications.models import Notice
from tests.support.games import duel

__test__ = connection.vendor == "sqlite"

QUERIES = {
    "inbox": lambda player, game: with_states(player.notices.all()),
    "unread": lambda player, game: player.notices.filter(UNREAD),
    "private game": lambda player, game: Game.objects.visible_to(player).filter(pk=game.pk),
}


def steps(rows):
    """Return how many instructions SQLite runs to find the rows."""
    taken = []
    list(rows.all())  # the first run may also read the schema
    connection.connection.set_progress_handler(lambda: taken.append(1), 1)
    try:
        assert list(rows.all())
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(taken)


def seat_in_more_games(player, count):
    games = Game.objects.bulk_create(
        Game(host=player, request_key=uuid4().hex, stored_rules={}) for _ in range(count)
    )
    Seat.objects.bulk_create(Seat(game=game, number=0, player=player) for game in games)


@pytest.mark.parametrize("query", QUERIES.values(), ids=QUERIES)
def test_a_players_seat_is_found_without_reading_their_others(ann, bob, query):
    connection.cursor().execute("DROP TABLE IF EXISTS sqlite_stat1")
    taken = []
    for others in (1, 500):
        Notice.objects.all().delete()
        seat_in_more_games(bob, others)
        game = duel(ann, bob)
        Game.objects.update(is_private=True)
        bob.notices.create(game=game, kind="end", version=99)
        taken.append(steps(query(bob, game)))
    assert taken[1] < taken[0] + 500


def test_the_hourly_clearing_refreshes_statistics_for_every_connection(ann):
    def ask(sql):
        return connection.cursor().execute(sql).fetchone()[0]

    versions = set()
    for seats in ("20", "40"):
        seat_in_more_games(ann, 20)
        clear_expired()
        assert ask(
            "SELECT stat FROM sqlite_stat1 WHERE tbl = 'games_seat' ORDER BY stat DESC"
        ).startswith(seats)
        versions.add(ask("PRAGMA schema_version"))  # a change makes the others read them again
    assert len(versions) == 2
