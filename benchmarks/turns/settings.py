"""The site's own settings, with one more route, and quick hashing for the logins before a run."""

from buttonmen_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.turns.urls"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
