"""For the sites that tests start: the site's own settings, but quicker to hash and migrate."""

import atexit
import gc

from buttonmen_site.settings import *  # noqa: F403
from tests.support import quick_migrations

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Looking for cycles, while importing and again on the way out, is a third of so short a life.
gc.set_threshold(20_000)
atexit.register(gc.freeze)
quick_migrations.install()
