from celery import shared_task

from games.clocks import actions


@shared_task(name="games.end_abandoned")
def end_abandoned_games() -> None:
    actions.end_abandoned_games()
