from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        post_migrate.connect(_stock_catalogue, sender=self)


def _stock_catalogue(**kwargs: Any) -> None:
    from games.catalogue.stock import stock, tables_are_ready

    # `flush` sends this signal too, without the state of the migrations.
    if "apps" not in kwargs or tables_are_ready(kwargs["apps"]):
        stock()
