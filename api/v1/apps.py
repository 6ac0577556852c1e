"""The app's configuration, which connects its receivers to the account signals."""

from django.apps import AppConfig

from accounts import signals


class ApiV1Config(AppConfig):
    name = "api.v1"
    label = "api_v1"

    def ready(self) -> None:
        from api.v1 import personal_data

        signals.account_closed.connect(personal_data.revoke_tokens)
        signals.data_requested.connect(personal_data.export)
        signals.password_replaced.connect(personal_data.revoke_tokens)
