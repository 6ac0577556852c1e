"""The app's configuration, which connects its signal receivers."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import (
            last_active,
            revocation,
            security_notices,
            signals,
        )
        from accounts.sign_in import notice_texts, provider_accounts
        from infra.internals import allauth_rate_limit_patches

        user_logged_in.connect(last_active.record_activity)
        signals.password_replaced.connect(revocation.revoke_access)
        signals.password_replaced.connect(revocation.revoke_unsubscribe_links)
        signals.password_replaced.connect(provider_accounts.disconnect_unless_used_here)
        security_notices.NOTICES.update(notice_texts.NOTICES)
        allauth_rate_limit_patches.install()
