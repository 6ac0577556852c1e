"""A timestamp that a client holds stays good until its turn is played, and no longer."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clocks import outages
from games.models import Game, Heartbeat, Seat
from tests.api.responder.client import stamp, turn
from tests.support.games import fresh, lay_out, run_concurrently


def after_an_outage(game):
    Game.objects.filter(pk=game.pk).update(move_time=timedelta(days=1))
    Seat.objects.filter(game=game, number=0).update(deadline=timezone.now() + timedelta(hours=1))
    Heartbeat.note(Heartbeat.Part.WEB, timezone.now() - timedelta(minutes=5))
    outages.record_heartbeat()
    assert fresh(game).version > game.version


def test_an_outage_does_not_spoil_a_timestamp(anns, ann, bob):
    game = lay_out(ann, bob, "J(6):6", "(4):1 (4):1 (4):1")
    attack = turn(anns.load(game.pk), "Power", [0], [0])
    after_an_outage(game)
    anns.ok("submitTurn", **attack)
    assert "moved on" in anns.refusal("submitTurn", **attack)


def test_declaring_an_attack_spoils_every_timestamp_of_the_turn(anns, ann, bob):
    game = lay_out(ann, bob, "(10):3 F(8):6", "(12):5 (20):20")
    before = anns.load(game.pk)
    after_an_outage(game)
    after = anns.load(game.pk)
    anns.ok("submitTurn", **turn(before, "Power", [0], [0]))
    for old in (before, after):
        assert "moved on" in anns.refusal("adjustFire", **stamp(old), action="cancel")
    anns.ok("adjustFire", **stamp(anns.load(game.pk)), action="cancel")


@pytest.mark.django_db(transaction=True)
def test_a_fire_attack_declared_twice_at_once_is_declared_once(anns, ann, bob):
    game = lay_out(ann, bob, "(10):3 F(8):6", "(12):5 (20):20").pk
    for _ in range(10):
        attack = turn(anns.load(game), "Power", [0], [0])
        replies = run_concurrently(*[lambda attack=attack: anns.call("submitTurn", **attack)] * 2)
        assert sorted(reply["status"] for reply in replies) == ["failed", "ok"]
        anns.ok("adjustFire", **stamp(anns.load(game)), action="cancel")
