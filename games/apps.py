from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from accounts import signals


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import parting, personal_data
        from games.computer import advice, moves, thinking
        from games.live import logins
        from games.signals import seats_awaited

        post_migrate.connect(_stock_catalogue, sender=self)
        signals.player_blocked.connect(parting.end_challenges)
        signals.account_closed.connect(parting.leave_every_game)
        signals.account_deleted.connect(personal_data.forget)
        signals.sessions_ended.connect(logins.close_sockets)
        signals.signed_out.connect(logins.close_sockets)
        signals.data_requested.connect(personal_data.export)
        seats_awaited.connect(moves.nudge_if_awaited)
        thinking.register(moves.take_a_turn, urgent=True)
        thinking.register(advice.give_some, urgent=True)


def _stock_catalogue(**kwargs: Any) -> None:
    from games.catalogue.stock import stock, tables_are_ready

    # `flush` sends this signal too, without the state of the migrations.
    if "apps" not in kwargs or tables_are_ready(kwargs["apps"]):
        stock()
