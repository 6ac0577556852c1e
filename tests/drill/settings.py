"""The site's own settings, but that a crowd may play flat out. Signing in is still throttled."""

from buttonmen_site.settings import *  # noqa: F403

BUTTONMEN_RATE_LIMITS = False
