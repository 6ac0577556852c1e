"""Create analysis jobs, within each player's limits."""

from math import ceil

from django.db import transaction

from accounts.models import Player
from analysis.models import Job, question_key
from buttonmen import storage
from games.errors import Refused
from infra.jobs import thinking_queue
from infra.rate_limits import HOUR, RateLimit

MAX_JOBS_PER_HOUR = {Job.Kind.REVIEW: 10, Job.Kind.BOARD: 120, Job.Kind.LAB: 10}
MAX_UNFINISHED_JOBS = 3


@transaction.atomic
def request_job(player: Player, kind: Job.Kind, question: object) -> Job:
    """Return the job for this question, creating it if there is none or the last one failed.

    Only a new job counts against the player's limits, whoever asked for the existing one.
    """
    # Lock the player, so that simultaneous requests cannot both pass the limits.
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    usable, key = Job.objects.exclude(status=Job.Status.FAILED), question_key(question)
    if job := usable.latest_for(kind, key):
        return job
    _check_limits(player, kind)
    thinking_queue.trigger()
    details = {"question": storage.dump(question), "asked_by": player}
    return usable.get_or_create(kind=kind, key=key, defaults=details)[0]


def describe_hourly_limit(kind: Job.Kind) -> str:
    return f"You can start {MAX_JOBS_PER_HOUR[kind]} {kind.label} an hour."


def _check_limits(player: Player, kind: Job.Kind) -> None:
    """Raise `Refused` if the player is at the hourly limit, or has too many unfinished jobs."""
    own, limit = Job.objects.filter(asked_by=player), RateLimit(MAX_JOBS_PER_HOUR[kind], HOUR)
    if seconds := limit.wait_for_rows(own.filter(kind=kind), "asked_at"):
        minutes = ceil(seconds / 60)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        raise Refused(
            f"{describe_hourly_limit(kind)} You have used them all, so try again in {wait}."
        )
    if own.unfinished().count() >= MAX_UNFINISHED_JOBS:
        raise Refused(
            f"The computer is working on {MAX_UNFINISHED_JOBS} things for you, "
            "which is the most at once. Try again when one has finished."
        )
