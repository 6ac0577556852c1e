"""The app's configuration, which connects its signal receivers."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from accounts import signals


class LearningConfig(AppConfig):
    name = "learning"

    def ready(self) -> None:
        from learning.campaign import personal_data as campaign_data
        from learning.campaign import progress as campaign_progress
        from learning.lessons import personal_data, progress

        signals.account_deleted.connect(personal_data.forget)
        signals.data_requested.connect(personal_data.export)
        signals.guest_merged.connect(progress.move_from_guest)
        user_logged_in.connect(progress.move_from_session)
        signals.account_deleted.connect(campaign_data.forget)
        signals.data_requested.connect(campaign_data.export)
        signals.guest_merged.connect(campaign_progress.move_from_guest)
