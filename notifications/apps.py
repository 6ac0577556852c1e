from django.apps import AppConfig

from accounts.signals import account_deleted, data_requested
from games import signals
from notifications.signals import mail_resumed, preferences_changed


class NotificationsConfig(AppConfig):
    name = "notifications"

    def ready(self) -> None:
        from accounts.outgoing import mail_written
        from notifications import account_mail, causes, outbox, personal_data
        from notifications.preferences import listeners

        listeners.connect()
        signals.seats_awaited.connect(causes.seats_awaited)
        signals.game_started.connect(causes.game_started)
        signals.game_ended.connect(causes.game_ended)
        signals.deadlines_moved.connect(causes.deadlines_moved)
        signals.seats_timed_out.connect(causes.seats_timed_out)
        preferences_changed.connect(outbox.reconsider)
        mail_resumed.connect(outbox.revive)
        mail_written.connect(account_mail.queue)
        account_deleted.connect(personal_data.forget)
        data_requested.connect(personal_data.export)
