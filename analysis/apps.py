from django.apps import AppConfig

from accounts import signals


class AnalysisConfig(AppConfig):
    name = "analysis"

    def ready(self) -> None:
        from analysis import personal_data
        from analysis.jobs.working import work_a_slice
        from games.computer import thinking

        thinking.register(work_a_slice)
        signals.account_deleted.connect(personal_data.forget)
        signals.data_requested.connect(personal_data.export)
