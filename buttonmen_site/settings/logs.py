"""Warnings and errors go to the console. With DEBUG off, Django alone would show neither."""

from logging import LogRecord


def _without_traceback(record: LogRecord) -> bool:
    record.exc_info = None
    return True


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},  # a 404 is not the operator's problem
        "django.security.DisallowedHost": {"filters": [_without_traceback]},
    },
}
