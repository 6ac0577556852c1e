"""Periodic Celery tasks, which count finished games and fit the buttons' strengths."""

from celery import shared_task

from stats.counting import count_finished_games
from stats.strengths import fitting


@shared_task(name="stats.count_waiting")
def count_waiting() -> None:
    count_finished_games.count_waiting()


@shared_task(name="stats.fit_strengths")
def fit_strengths() -> None:
    fitting.fit_if_due()
