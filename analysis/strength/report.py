"""A simulation of a recipe's strength, as pages and notices put it."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Self

from django.utils import timezone

from analysis.models import Job, question_key
from analysis.strength.results import ESTIMATE, StrengthResults, normalise
from buttonmen.win_rates import BALANCED, TOLERATED, WinRate

MIN_GAMES_SHOWN = 5
LATE_AFTER = timedelta(seconds=30)


@dataclass
class StrengthReport:
    """The job for a recipe, if there is one, and what it has found so far."""

    job: Job | None

    low, high = (round(100 * bound) for bound in BALANCED)
    band_width = high - low

    @classmethod
    def of(cls, recipe: str) -> Self:
        """Return a recipe's report. A finished job with outdated results counts as none."""
        job = Job.objects.latest_for(Job.Kind.STRENGTH, question_key(normalise(recipe)))
        return cls(None if job and job.is_done and job.is_outdated else job)

    @cached_property
    def record(self) -> WinRate:
        return self.job.results(StrengthResults).record if self.job else WinRate()

    @property
    def has_figure(self) -> bool:
        return self.record.games >= MIN_GAMES_SHOWN

    @property
    def percent(self) -> int:
        return round(100 * self.record.rate)

    @property
    def range(self) -> tuple[int, int, int]:
        """Return the least and the most that the true rate probably is, and their difference."""
        least, most = (round(100 * each) for each in self.record.interval)
        return least, most, most - least

    @property
    def verdict(self) -> str:
        """Say how strong the recipe is, and no more surely than the margin allows."""
        least, most = self.record.interval
        is_within = self.record.is_within(BALANCED)
        if is_within and self.record.margin > BALANCED[1] - 0.5:
            return "Too early to say"
        if is_within:
            is_sure = BALANCED[0] <= least and most <= BALANCED[1]
            return "Evenly matched" if is_sure else "Probably evenly matched"
        word = "strong" if self.record.rate > 0.5 else "weak"
        if least > TOLERATED[1] or most < TOLERATED[0]:
            return f"Very {word}"
        is_sure = least > BALANCED[1] or most < BALANCED[0]
        return word.capitalize() if is_sure else f"Perhaps on the {word} side"

    @property
    def is_late(self) -> bool:
        """Return True if no worker has come to the job for a while."""
        if not (self.job and self.job.is_working):
            return False
        return timezone.now() - self.job.held_until > LATE_AFTER

    @property
    def was_cut_short(self) -> bool:
        return bool(self.job and self.job.is_done and self.record.games < ESTIMATE.games)

    @property
    def can_start(self) -> bool:
        return not (self.job and (self.job.is_working or self.job.is_done))
