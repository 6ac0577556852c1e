from django.apps import AppConfig

from accounts.signals import data_requested
from games import signals


class StatsConfig(AppConfig):
    name = "stats"

    def ready(self) -> None:
        from stats import personal_data
        from stats.counting.actions import note_ending

        signals.game_ended.connect(note_ending)
        data_requested.connect(personal_data.export)
