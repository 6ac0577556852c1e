"""For the sites that tests start: the site's own settings, but for quick password hashing."""

from buttonmen_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
