from celery.signals import task_success
from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "buttonmen_site"

    def ready(self) -> None:
        from buttonmen_site import pulses

        task_success.connect(pulses.note_task)
