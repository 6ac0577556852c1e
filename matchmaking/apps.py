"""The app's configuration, which connects its signal receivers."""

from django.apps import AppConfig

from accounts import signals


class MatchmakingConfig(AppConfig):
    name = "matchmaking"

    def ready(self) -> None:
        from matchmaking import personal_data

        signals.account_closing.connect(personal_data.forget)
        signals.data_requested.connect(personal_data.export)
