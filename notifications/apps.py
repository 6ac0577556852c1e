from django.apps import AppConfig

from games import signals


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        from notifications.outbox import schedule

        signals.seats_awaited.connect(schedule)
