"""The app's configuration, which connects its signal receivers."""

from django.apps import AppConfig

from accounts import signals
from accounts.safety.signals import writing_removed


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tournaments import personal_data, spam_removal
        from tournaments.actions.leaving import leave_every_tournament

        signals.account_closing.connect(leave_every_tournament)
        signals.account_deleted.connect(personal_data.forget)
        signals.data_requested.connect(personal_data.export)
        writing_removed.connect(spam_removal.erase_texts)
