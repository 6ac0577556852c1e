from django.apps import AppConfig

from games import signals


class StatsConfig(AppConfig):
    name = "stats"

    def ready(self) -> None:
        from stats.counting.actions import note_ending

        signals.game_ended.connect(note_ending)
