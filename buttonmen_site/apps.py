"""The app's configuration, which starts task heartbeats, and metrics and Sentry if set up."""

from celery.signals import task_success
from django.apps import AppConfig
from django.conf import settings


class SiteConfig(AppConfig):
    name = "buttonmen_site"

    def ready(self) -> None:
        from buttonmen_site.monitoring import heartbeats

        task_success.connect(heartbeats.record_task_heartbeat)
        if settings.BUTTONMEN_METRICS_TOKEN:
            from buttonmen_site.monitoring import metrics

            metrics.share_counts_with_children()
        if settings.SENTRY_DSN:
            from buttonmen_site.monitoring import sentry

            sentry.start()
