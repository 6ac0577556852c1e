from celery import shared_task

from notifications import outbox


@shared_task(name="notifications.send_due")
def send_due() -> None:
    outbox.send_due()
