"""Periodic Celery tasks, which count finished games and fit the buttons' strengths."""

from celery import shared_task

from stats.counting import actions
from stats.strengths import fitting


@shared_task(name="stats.count_waiting")
def count_waiting() -> None:
    actions.count_waiting()


@shared_task(name="stats.fit_strengths")
def fit_strengths() -> None:
    fitting.fit_if_due()
