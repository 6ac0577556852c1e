"""Doing the work, a slice at a time, on the thinking queue."""

import logging
from datetime import timedelta

from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from analysis.board.setup import Setup
from analysis.lab import findings as lab
from analysis.models import Job
from analysis.review import findings as review
from analysis.review.reading import excerpt
from buttonmen import storage
from games.computer import thinking

HOLD = timedelta(seconds=40)  # after this, whoever held a job is taken to have died
MOST_TRIES = 3

logger = logging.getLogger(__name__)


def work_a_slice() -> bool:
    """Whether there was anything to do."""
    job = _next_job()
    if job and _claim(job):
        _attempt(job)
    return job is not None


def _next_job() -> Job | None:
    """Players take turns, and so do one player's jobs. A job that has ended was a turn too."""
    past = Job.objects.filter(worked_at__lte=timezone.now())  # the clock may have been put back
    theirs = past.filter(asked_by=OuterRef("asked_by"))
    served_at = Subquery(theirs.order_by("-worked_at").values("worked_at")[:1])
    free = Job.objects.unfinished().filter(held_until__lte=timezone.now())
    turns = served_at.asc(nulls_first=True), F("worked_at").asc(nulls_first=True)
    return free.order_by(*turns, "pk").first()


def _claim(job: Job) -> bool:
    """The try is counted first, so that a job which kills its process also runs out of them."""
    now, unclaimed = timezone.now(), Job.objects.filter(pk=job.pk, held_until=job.held_until)
    job.held_until, job.tries = now + HOLD, job.tries + 1
    return bool(unclaimed.update(held_until=job.held_until, tries=job.tries, worked_at=now))


def _attempt(job: Job) -> None:
    changes: dict[str, object] = {"status": Job.Status.FAILED}
    if job.tries <= MOST_TRIES:
        try:
            changes = _advance(job)
        except Exception:
            logger.exception("%s failed, on try %d of %d.", job, job.tries, MOST_TRIES)
            changes = {}
    still_ours = Job.objects.filter(pk=job.pk, held_until=job.held_until)
    still_ours.update(held_until=timezone.now(), **changes)


def _advance(job: Job) -> dict[str, object]:
    findings, share = thinking.think("analysis.jobs.thinking.advance", job.kind, *_arguments(job))
    return {
        "findings": storage.dump(findings),
        "percent": int(100 * share),
        "status": Job.Status.WORKING if share < 1 else Job.Status.DONE,
        "tries": 0,
    }


def _arguments(job: Job) -> tuple[object, ...]:
    if job.kind == Job.Kind.BOARD:
        return (storage.load(job.question, Setup).position,)
    if job.kind == Job.Kind.LAB:
        return storage.load(job.question, lab.Pair), job.found(lab.Findings)
    found = job.found(review.Findings)
    return excerpt(storage.load(job.question, int), found), found
