"""The app's configuration, which connects its receivers to the account signals."""

from django.apps import AppConfig

from accounts import signals


class ResponderConfig(AppConfig):
    name = "api.responder"

    def ready(self) -> None:
        from api.responder import personal_data

        signals.account_closed.connect(personal_data.end_logins)
        signals.password_replaced.connect(personal_data.end_logins)
        signals.second_factor_required.connect(personal_data.end_password_logins)
        signals.account_deleted.connect(personal_data.erase)
        signals.data_requested.connect(personal_data.export)
