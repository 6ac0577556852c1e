from celery import shared_task
from celery.worker import state

from games.clocks import actions
from games.computer import advice, thinking


@shared_task(name="games.end_abandoned")
def end_abandoned_games() -> None:
    actions.end_abandoned_games()


@shared_task(name=thinking.TASK)
def think() -> None:
    thinking.work(is_stopping=lambda: state.should_stop is not None)


@shared_task(name="games.forget_advice")
def forget_advice() -> None:
    advice.forget_old()
