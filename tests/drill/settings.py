"""Settings of the long drill: the site's own, without rate limits except on signing in."""

from buttonmen_site.settings import *  # noqa: F403

BUTTONMEN_RATE_LIMITS = False
