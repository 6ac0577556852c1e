"""The app's configuration, which registers its background work and signal receivers."""

from django.apps import AppConfig

from accounts import signals


class AnalysisConfig(AppConfig):
    name = "analysis"

    def ready(self) -> None:
        from analysis import personal_data
        from analysis.personal_button.checking import settle_next_check
        from analysis.worker.job_runner import run_next_slice
        from infra.jobs import thinking_queue

        thinking_queue.register(run_next_slice)
        thinking_queue.register(settle_next_check)
        signals.account_deleted.connect(personal_data.forget)
        signals.data_requested.connect(personal_data.export)
