from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import access, activity, signals

        user_logged_in.connect(activity.note)
        signals.password_replaced.connect(access.end_access)
        signals.password_replaced.connect(access.retire_links)
