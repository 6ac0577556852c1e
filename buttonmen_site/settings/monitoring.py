"""Settings for Prometheus metrics and Sentry. Each is off unless its variable is set."""

import re

from buttonmen_site.settings import environment, web

BUTTONMEN_METRICS_TOKEN = environment.text("BUTTONMEN_METRICS_TOKEN")
if BUTTONMEN_METRICS_TOKEN:
    if not re.fullmatch("[!-~]{16,200}", BUTTONMEN_METRICS_TOKEN):
        environment.refuse(
            "BUTTONMEN_METRICS_TOKEN",
            "must be from 16 to 200 ASCII letters, digits and punctuation marks, with no spaces",
        )
    web.MIDDLEWARE.insert(0, "buttonmen_site.monitoring.metrics.middleware.metrics_middleware")

_example = "https://key@host/project-number"
_dsn = (
    None
    if environment.is_demo()
    else environment.url("SENTRY_DSN", ["http", "https"], like=_example)
)
if _dsn and not (_dsn.username and re.fullmatch(r".*/[0-9]+", _dsn.path)):
    environment.refuse("SENTRY_DSN", f"must look like {_example}")
SENTRY_DSN = _dsn.geturl() if _dsn else ""
