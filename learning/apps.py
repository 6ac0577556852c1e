"""The app's configuration, which registers its background work and signal receivers."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from accounts import signals


class LearningConfig(AppConfig):
    name = "learning"

    def ready(self) -> None:
        from infra.jobs import thinking_queue
        from learning.campaign import personal_data as campaign_data
        from learning.campaign import progress as campaign_progress
        from learning.lessons import personal_data, progress
        from learning.puzzles import personal_data as puzzle_data
        from learning.puzzles import search_runner, tries

        signals.account_deleted.connect(personal_data.forget)
        signals.data_requested.connect(personal_data.export)
        signals.guest_merged.connect(progress.move_from_guest)
        user_logged_in.connect(progress.move_from_session)
        signals.account_deleted.connect(campaign_data.forget)
        signals.data_requested.connect(campaign_data.export)
        signals.guest_merged.connect(campaign_progress.move_from_guest)
        signals.account_deleted.connect(puzzle_data.forget)
        signals.data_requested.connect(puzzle_data.export)
        signals.guest_merged.connect(tries.move_from_guest)
        user_logged_in.connect(tries.move_from_session)
        thinking_queue.register(search_runner.search_next_slice)
