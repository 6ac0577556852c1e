from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import access, activity, rate_limits, security_notices, signals
        from accounts.sign_in import connections, notices

        user_logged_in.connect(activity.note)
        signals.password_replaced.connect(access.end_access)
        signals.password_replaced.connect(access.retire_links)
        signals.password_replaced.connect(connections.disconnect_unproven)
        security_notices.NOTICES.update(notices.NOTICES)
        rate_limits.install()
