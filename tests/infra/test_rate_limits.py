"""The rate limiter: token buckets, and limits that are read from rows."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from infra.rate_limits import HOUR, MINUTE, RateLimit, TokenBucket

THREE_A_MINUTE = RateLimit(3, MINUTE)


def test_a_bucket_can_be_emptied_at_once_and_refills_evenly():
    bucket = TokenBucket(THREE_A_MINUTE)
    assert [bucket.take(100) for _ in range(5)] == [0, 0, 0, 20, 20]
    assert [bucket.take(125) for _ in range(2)] == [0, 15]
    assert [bucket.take(1000) for _ in range(4)] == [0, 0, 0, 20]


def test_a_bucket_gives_all_of_the_tokens_or_none():
    bucket = TokenBucket(THREE_A_MINUTE)
    assert [bucket.take(100, tokens) for tokens in (2, 2, 1)] == [0, 20, 0]


def test_a_refund_never_overfills_a_bucket():
    bucket = TokenBucket(THREE_A_MINUTE)
    bucket.take(100, 3)
    bucket.refund()
    assert [bucket.take(100) for _ in range(2)] == [0, 20]
    bucket.refund(50)
    assert [bucket.take(100) for _ in range(4)] == [0, 0, 0, 20]


def test_reserving_lets_a_few_through_and_spaces_the_rest():
    bucket = TokenBucket(RateLimit(3, timedelta(seconds=6)))
    assert [max(bucket.reserve(100), 100) for _ in range(5)] == [100, 100, 100, 102, 104]
    assert [max(bucket.reserve(1000), 1000) for _ in range(4)] == [1000, 1000, 1000, 1002]


def test_rows_count_for_one_period_and_not_before_their_time(db, monkeypatch, settings):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    for age in (-5, 10, 40, 60):  # minutes
        Player.objects.create(
            username=f"P{age}", email=f"{age}@example.org", date_joined=now - age * MINUTE
        )
    rows = Player.objects.filter(username__startswith="P")

    def waits():
        return [RateLimit(count, HOUR).wait_for_rows(rows, "date_joined") for count in (1, 2, 3)]

    assert waits() == [50 * 60, 20 * 60, 0]
    settings.BUTTONMEN_RATE_LIMITS = False
    assert waits() == [0, 0, 0]


def test_the_switch_lifts_taking_but_not_reserving(settings):
    settings.BUTTONMEN_RATE_LIMITS = False
    bucket = TokenBucket(THREE_A_MINUTE)
    assert [bucket.take(100) for _ in range(4)] == [0, 0, 0, 0]
    assert [bucket.reserve(100) for _ in range(4)] == [60, 80, 100, 120]
