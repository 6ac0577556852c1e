"""Celery tasks: end abandoned games, run the thinking queue, and delete old advice."""

from celery import shared_task

from games.clocks import outages, timeouts
from games.computer import advice
from infra.internals import celery_worker
from infra.jobs import thinking_queue


@shared_task(name="games.end_abandoned")
def end_abandoned_games() -> None:
    timeouts.end_abandoned_games()


@shared_task(name=thinking_queue.TASK)
def think() -> None:
    thinking_queue.run_pending(is_stopping=celery_worker.is_stopping)


@shared_task(name="games.forget_advice")
def forget_advice() -> None:
    advice.delete_old(outages.trusted_time())
