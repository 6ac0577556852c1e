"""Claim analysis jobs, run each a slice at a time in the child process, and save the results."""

import logging
from datetime import timedelta

from django.db.models import F, OuterRef, Subquery
from django.utils import timezone
from django.utils.crypto import salted_hmac

from analysis.board.position import BoardPosition
from analysis.lab import results as lab
from analysis.models import Job
from analysis.review import results as review
from analysis.review.log_excerpts import next_excerpt
from analysis.strength import results as strength
from buttonmen import storage
from infra.jobs import thinking_queue

CLAIM_TIMEOUT = timedelta(seconds=40)  # after this, the worker that claimed a job is assumed dead
MAX_TRIES = 3

logger = logging.getLogger(__name__)


def run_next_slice() -> bool:
    """Run one slice of the next job. Return False if no job is waiting."""
    job = _next_job()
    if job and _claim(job):
        _attempt(job)
    return job is not None


def _next_job() -> Job | None:
    """Return the next unclaimed job, rotating between players and then between their jobs.

    Jobs that have ended count too, in deciding which player was served last.
    """
    past = Job.objects.filter(worked_at__lte=timezone.now())  # the clock may have been put back
    theirs = past.filter(asked_by=OuterRef("asked_by"))
    served_at = Subquery(theirs.order_by("-worked_at").values("worked_at")[:1])
    free = Job.objects.unfinished().filter(held_until__lte=timezone.now())
    turns = served_at.asc(nulls_first=True), F("worked_at").asc(nulls_first=True)
    return free.order_by(*turns, "pk").first()


def _claim(job: Job) -> bool:
    """Claim the job, and return False if another worker got there first.

    The try is counted now, so that a job which kills its process also runs out of tries.
    """
    now, unclaimed = timezone.now(), Job.objects.filter(pk=job.pk, held_until=job.held_until)
    job.held_until, job.tries = now + CLAIM_TIMEOUT, job.tries + 1
    return bool(unclaimed.update(held_until=job.held_until, tries=job.tries, worked_at=now))


def _attempt(job: Job) -> None:
    """Run a slice of a claimed job, and save the outcome unless the claim has been lost."""
    changes: dict[str, object] = {"status": Job.Status.FAILED}
    if job.tries <= MAX_TRIES:
        try:
            changes = _compute_slice(job)
        except Exception:
            logger.exception("%s failed, on try %d of %d.", job, job.tries, MAX_TRIES)
            changes = {}
    still_ours = Job.objects.filter(pk=job.pk, held_until=job.held_until)
    still_ours.update(held_until=timezone.now(), **changes)


def _compute_slice(job: Job) -> dict[str, object]:
    """Run a slice in the child process, and return the job's changed fields."""
    findings, share = thinking_queue.run_in_child(
        "analysis.worker.child_process.compute_slice", job.kind, *_slice_arguments(job)
    )
    changes = {"findings": storage.dump(findings), "percent": int(100 * share), "tries": 0}
    changes["revision"] = job.current_revision
    # Otherwise its status stays as it is, since it may have been paused during the slice.
    return changes | {"status": Job.Status.DONE} if share >= 1 else changes


def _slice_arguments(job: Job) -> tuple[object, ...]:
    """Load the arguments that the job's computation needs for its next slice."""
    if job.kind == Job.Kind.BOARD:
        return (storage.load(job.question, BoardPosition).position,)
    if job.kind == Job.Kind.LAB:
        return storage.load(job.question, lab.ButtonPair), job.results(lab.SimulationResults)
    if job.kind in (Job.Kind.STRENGTH, Job.Kind.CHECK):
        effort = strength.CHECK if job.kind == Job.Kind.CHECK else strength.ESTIMATE
        # Secret, and one for each kind, so that nobody can search for a recipe that is lucky.
        seed = int(salted_hmac("analysis.strength", job.kind).hexdigest(), 16)
        return storage.load(job.question, str), seed, effort, job.results(strength.StrengthResults)
    found = job.results(review.ReviewResults)
    return next_excerpt(storage.load(job.question, int), found), found
