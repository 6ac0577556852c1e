"""The daily puzzle, which changes at midnight UTC, and streaks of solving it."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from hashlib import sha256
from typing import NamedTuple

from django.utils import timezone

from infra.rate_limits import DAY
from learning.models import DailyPuzzle, StoredPuzzle
from learning.puzzles import catalogue

# For somebody who opened the puzzle before midnight, and is still thinking.
GRACE_PERIOD = timedelta(hours=1)
MIN_MOVES = 3  # with two, a guess would keep a streak half of the time


class Streak(NamedTuple):
    """Numbers of days in a row on which the puzzle was solved."""

    current: int
    best: int


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time(), UTC)


def open_days() -> list[date]:
    """Return the days whose puzzles still count for a streak: today, and perhaps yesterday."""
    return [day for day in (today(), today() - DAY) if timezone.now() < end_of(day) + GRACE_PERIOD]


def puzzle_of(day: date) -> DailyPuzzle | None:
    """Return the day's puzzle, or None for a day to come or one on which nobody looked."""
    if day == today():
        return todays_puzzle()
    return _stored(day) if day < today() else None


def todays_puzzle() -> DailyPuzzle:
    """Return today's puzzle. The first call of the day chooses it, and stores it."""
    day = today()
    return (
        _stored(day)
        or DailyPuzzle.objects.get_or_create(day=day, defaults={"puzzle": _choose(day)})[0]
    )


def _stored(day: date) -> DailyPuzzle | None:
    return DailyPuzzle.objects.select_related("puzzle").filter(day=day).first()


def _choose(day: date) -> StoredPuzzle:
    """Return a shipped puzzle that has not been a daily one, until all have been."""
    shipped = {
        key: each for key, each in catalogue.shipped().items() if len(each.moves) >= MIN_MOVES
    }
    earlier = DailyPuzzle.objects.order_by("-day").values_list("puzzle__key", flat=True)
    unused = shipped.keys() - set(earlier[: len(shipped) - 1])
    key = min(unused, key=lambda each: sha256(f"{day} {each}".encode()).digest())
    return catalogue.saved(catalogue.new_row(shipped[key]))


def run_ending(results: Mapping[date, bool], day: date) -> int:
    """Count the days in a row that were solved, up to and including this one."""
    length = 0
    while results.get(day - length * DAY):
        length += 1
    return length


def streak_of(results: Mapping[date, bool]) -> Streak:
    """Return the streak, given whether each day that was tried was solved.

    A day that is still open, and has not been tried, does not break it.
    """
    days = open_days()
    latest = next((day for day in days if day in results), days[-1] - DAY)
    last_days = (day for day in results if not results.get(day + DAY))
    best = max((run_ending(results, day) for day in last_days), default=0)
    return Streak(run_ending(results, latest), best)
