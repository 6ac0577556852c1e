from django.apps import AppConfig

from games import signals


class StatsConfig(AppConfig):
    name = "stats"

    def ready(self) -> None:
        from stats.results import summarise

        signals.game_ended.connect(summarise)
