"""The app's configuration, which connects its signal receivers."""

from django.apps import AppConfig

from accounts import signals


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from tournaments import personal_data
        from tournaments.actions.leaving import leave_every_tournament

        signals.account_closing.connect(leave_every_tournament)
        signals.account_deleted.connect(personal_data.forget)
        signals.data_requested.connect(personal_data.export)
