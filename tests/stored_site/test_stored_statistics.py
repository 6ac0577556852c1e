"""Upgrading corrects the statistics that release 0.1 stored, with no command but `migrate`."""

from itertools import pairwise

from django.db import connection

from accounts.models import Player
from buttonmen_site.backups import restore_backup
from stats.counting.rebuild import rebuild_totals
from stats.models import ButtonTotal, CountingState, Rating, Result, Strength, Summary
from tests.support.csv_downloads import columns
from tests.support.made_up_results import tables
from tests.support.page_reading import words
from tests.support.restore_fixture import STORED_SITE

BACKUP = STORED_SITE / "release-0.1.jsonl.gz"
DUEL, ROYALE, CHAOS = 1, 10, 13  # finished games, of which only the duel counted for its buttons

# What the release would have stored if the duel had been private and fitted, and if its buttons
# had since been renamed and deleted.
HISTORY = [
    f"UPDATE games_game SET is_private = true WHERE id = {DUEL}",
    "INSERT INTO stats_strength (button_id, strength, games) VALUES (288, 0.2, 1)",
    "UPDATE stats_ledger SET games_fitted = games",
    "UPDATE games_button SET name = 'Renamed', folded_name = 'renamed' WHERE name = 'Avis'",
    "UPDATE stats_result SET button_id = NULL WHERE button_id = 288",
    "UPDATE stats_result SET opposing_button_id = NULL WHERE opposing_button_id = 288",
]


def test_the_upgrade(restore, client, signed_in):
    header = restore_backup.check_file(BACKUP)
    restore_backup.replace_database(BACKUP, header, replace=True)
    with connection.cursor() as cursor:
        for statement in HISTORY:
            cursor.execute(statement)
    stored = {(each.player_id, each.pool): each.rating for each in Rating.objects.all()}
    restore_backup.finish(header)

    assert not CountingState.read().needs_rebuild
    check_private_game(client, signed_in(Player.objects.get(username="Ann")))
    check_ratings(stored)
    upgraded = tables()
    rebuild_totals()
    assert tables() == upgraded


def check_private_game(visitor, ann):
    assert not ButtonTotal.objects.exists()
    assert not Strength.objects.exists()
    assert Summary.objects.get(game=DUEL).rolls == {}
    assert CountingState.read().games_fitted == 0  # so the next fit is due
    public = columns(visitor, "/stats/games/?player=Ann&csv=games", "game")
    record = columns(visitor, "/stats/players/Ann/?csv=record", "games")
    assert (str(DUEL),) not in public
    assert sum(int(games) for (games,) in record) == len(public)
    assert "Renamed" not in words(visitor.get("/stats/players/Ann/"))

    sides = ("game", "buttons", "opposing_buttons")
    for name, other in (("Avis", "Hammer"), ("Hammer", "Avis")):
        found = columns(ann, f"/stats/games/?button={name}&csv=games", *sides)
        assert (str(DUEL), name, other) in found
    assert set(Result.objects.filter(summary__game=ROYALE).values_list("played_as")) == {("",)}


def check_ratings(stored):
    """Each history has a point for each public rated game, which moves the way that it ended."""
    for rating in Rating.objects.all():
        results = Result.objects.filter(player=rating.player, summary__rated=True)
        outcomes = [
            each.outcome
            for each in results.exclude(summary__game=DUEL).order_by("summary")
            if (each.opponent_id is not None) == (rating.pool == "duel")
        ]
        steps = pairwise([Rating.FIRST, *(value for _, value in rating.points)])
        assert ["won" if after > before else "lost" for before, after in steps] == outcomes
    losers = Result.objects.filter(summary__game=CHAOS, outcome="lost")
    for player in losers.values_list("player", flat=True):
        assert Rating.objects.get(player=player, pool="team").rating != stored[player, "team"]
