"""Send logged errors to Sentry. This is imported only if SENTRY_DSN is set.

Django and Celery log every failure, so the log is the one source. Sentry's integrations for them
would add bodies, cookies, headers, queries and arguments, where no pattern could find every secret.
"""

from typing import Any

import sentry_sdk
from django.conf import settings
from sentry_sdk.integrations.atexit import AtexitIntegration
from sentry_sdk.integrations.dedupe import DedupeIntegration
from sentry_sdk.integrations.excepthook import ExcepthookIntegration
from sentry_sdk.integrations.logging import LoggingIntegration
from sentry_sdk.types import Event, Hint

from buttonmen_site.settings.logs import hide_secrets


def start() -> None:
    """Start reporting logged errors, with secrets hidden."""
    sentry_sdk.init(
        settings.SENTRY_DSN,
        default_integrations=False,
        integrations=[
            LoggingIntegration(level=None, sentry_logs_level=None),
            ExcepthookIntegration(),
            DedupeIntegration(),
            AtexitIntegration(callback=lambda pending, timeout: None),
        ],
        include_local_variables=False,
        auto_session_tracking=False,
        before_send=_scrub_event,
    )


def _scrub_event(event: Event, hint: Hint) -> Event | None:
    """Return the event with no more in it than the log shows, or None if it is no fault of ours."""
    record = hint.get("log_record")
    is_outage = getattr(record, "status_code", None) == 503  # one for every visitor
    if is_outage or event.get("logger", "").startswith("django.security"):
        return None
    event.pop("extra", None)
    event.get("logentry", {}).pop("params", None)  # type: ignore[attr-defined]
    if match := getattr(getattr(record, "request", None), "resolver_match", None):
        event["tags"] = {"view": match.view_name}
    redacted: Event = _redacted(event)
    return redacted


def _redacted(value: Any) -> Any:
    """Return a copy of nested data with the secrets hidden in every string."""
    if isinstance(value, dict):
        return {key: _redacted(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_redacted(each) for each in value]
    return hide_secrets(value) if isinstance(value, str) else value
