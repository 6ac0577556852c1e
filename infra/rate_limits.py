"""The site's rate limiter. The limits on accounts, in `ACCOUNT_RATE_LIMITS`, are allauth's.

A `RateLimit` is a number of uses per period. It is enforced in one of two ways:

- If each use leaves a dated row anyway, `RateLimit.wait_for_rows` reads those rows, and nothing
  more is stored. No period ever holds more than the limit.
- If uses leave no row, or can be refunded, a `TokenBucket` counts them. Its state is one number,
  which the caller keeps in memory or in the database.

Both return the seconds to wait, or 0 if the use is allowed. The caller words the refusal, and
holds a lock if uses can arrive at the same time.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil, inf
from typing import TypeVar

from django.conf import settings
from django.db.models import Model, QuerySet
from django.utils import timezone

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)

M = TypeVar("M", bound=Model)


def is_enabled() -> bool:
    """Return False if the operator has lifted the rate limits."""
    return bool(settings.BUTTONMEN_RATE_LIMITS)


@dataclass(frozen=True)
class RateLimit:
    """At most `count` uses per `period`."""

    count: int
    period: timedelta

    def recent(self, rows: QuerySet[M], field: str) -> QuerySet[M]:
        """Return the rows whose time, in `field`, is within the last period.

        Rows dated in the future are left out, so that a clock that is put back locks nobody out.
        """
        now = timezone.now()
        return rows.filter(**{f"{field}__gt": now - self.period, f"{field}__lte": now})

    def wait_for_rows(self, rows: QuerySet[M], field: str) -> int:
        """Return the seconds until another row may be added to `rows`, or 0 if one may be now."""
        if not is_enabled():
            return 0
        times = self.recent(rows, field).order_by(f"-{field}").values_list(field, flat=True)
        oldest: datetime | None = next(iter(times[self.count - 1 : self.count]), None)
        if oldest is None:
            return 0
        return max(ceil((oldest + self.period - timezone.now()).total_seconds()), 0)


@dataclass
class TokenBucket:
    """Holds `limit.count` tokens, which can be taken at once and refill evenly over the period.

    Times are in seconds, by any one clock.
    """

    limit: RateLimit
    full_at: float = -inf  # when every token will be back

    def take(self, now: float, tokens: int = 1) -> int:
        """Take the tokens and return 0. If there are too few, return the seconds to wait."""
        if not is_enabled():
            return 0
        full_at = max(self.full_at, now) + self._refill_seconds(tokens)
        if (wait := ceil(full_at - now - self.limit.period.total_seconds())) > 0:
            return wait
        self.full_at = full_at
        return 0

    def reserve(self, now: float) -> float:
        """Take the next token, even one that is yet to refill, and return when it may be used.

        That may be in the past. This protects the server, so it is never lifted.
        """
        self.full_at = max(self.full_at, now) + self._refill_seconds(1)
        return self.full_at - self.limit.period.total_seconds()

    def refund(self, tokens: int = 1) -> None:
        """Put tokens back. Any that do not fit are lost."""
        self.full_at -= self._refill_seconds(tokens)

    def _refill_seconds(self, tokens: int) -> float:
        return tokens * self.limit.period.total_seconds() / self.limit.count
