"""The periodic Celery task that queues public games to be searched for puzzles."""

from celery import shared_task

from learning.puzzles import search_requests


@shared_task(name="learning.queue_public_games")
def queue_public_games() -> None:
    search_requests.queue_public_games()
