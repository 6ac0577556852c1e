from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        post_migrate.connect(_stock_catalogue, sender=self)


def _stock_catalogue(**kwargs: Any) -> None:
    from games.catalogue import add_published_sets

    add_published_sets(kwargs.get("apps"))
