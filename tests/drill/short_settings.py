"""Settings of the short drill: no rate limits, and a short mail timeout."""

from tests.served_settings import *  # noqa: F403

BUTTONMEN_RATE_LIMITS = False
EMAIL_TIMEOUT = 2  # so that a dead worker's claim on a mail lapses in 12 seconds, and not 90
