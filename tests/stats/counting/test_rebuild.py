"""Rebuilding the totals gives the same figures as counting games one at a time."""

import random
from datetime import UTC, datetime, timedelta

from django.core.management import call_command

from games.models import Move
from stats.counting import rebuild
from stats.models import ButtonTotal, CountingState, Rating, Strength
from tests.support.games import button, duel, play
from tests.support.made_up_results import counted, finished, tables

OUTCOMES = ("won", "lost", "drawn")


def test_a_rebuild_equals_the_running_totals(make_player, monkeypatch, capsys):
    luck = random.Random(1)
    players = [make_player(f"Player{n}") for n in range(5)]
    buttons = [button(f"({size}) (X)") for size in range(4, 10)]
    for _ in range(40):
        format, seats = luck.choice([("duel", 2), ("duel", 2), ("tag-team", 4)])
        rounds = [(luck.choice(OUTCOMES), luck.random() < 0.5, [("X", luck.randint(4, 6))])]
        finished(
            luck.sample(players, seats),
            luck.sample(buttons, seats),
            luck.choice(OUTCOMES),
            format=format,
            when=datetime(2025, 1, 1, tzinfo=UTC) + timedelta(days=luck.uniform(0, 90)),
            rated=luck.random() < 0.8,
            for_buttons=luck.random() < 0.8,
            rolls={4: [luck.randrange(3) for _ in range(4)]},
            rounds=rounds if format == "duel" else [],
        )
    play(duel(*players[:2], wins=1))
    counted()
    buttons[0].delete()
    running = tables()
    assert all(running.values())

    Move.objects.all().delete()
    ButtonTotal.objects.update(wins=999)
    Rating.objects.update(mu=0)
    monkeypatch.setattr(rebuild, "GAMES_PER_BATCH", 7)
    call_command("rebuild_stats")

    assert tables() == running
    assert Strength.objects.exists()
    printed = capsys.readouterr()
    assert printed.out == "Rebuilt from 41 finished games.\n"
    assert "41/41" in printed.err


def test_a_game_that_ends_as_a_rebuild_takes_its_lock_is_kept(ann, bob, monkeypatch):
    def lock_late():
        monkeypatch.undo()
        finished([ann, bob])
        return CountingState.lock()

    finished([ann, bob])
    monkeypatch.setattr(CountingState, "lock", lock_late)
    assert rebuild.rebuild_totals() == 2
    assert [each.games for each in ButtonTotal.objects.all()] == [2, 2]


def test_an_empty_site_rebuilds(db, capsys):
    call_command("rebuild_stats")
    assert "from 0 finished games" in capsys.readouterr().out
