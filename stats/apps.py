"""The app's configuration, which connects its signal receivers."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from accounts.signals import account_deleted, data_requested
from games import signals
from infra.internals import migration_history


class StatsConfig(AppConfig):
    name = "stats"

    def ready(self) -> None:
        from stats import personal_data
        from stats.counting.count_finished_games import queue_for_counting

        signals.game_ended.connect(queue_for_counting)
        data_requested.connect(personal_data.export)
        account_deleted.connect(personal_data.forget)
        post_migrate.connect(_finish_upgrade, sender=self)


def _finish_upgrade(**kwargs: Any) -> None:
    """Rebuild the totals once all migrations have run, if one of them asked for it.

    A migration cannot do this itself, because a rebuild uses the current models.
    """
    from stats.counting.rebuild import rebuild_if_needed

    if "apps" not in kwargs:  # `flush` sends this signal too
        return
    if not migration_history.has_unapplied(StatsConfig.name):
        rebuild_if_needed()
