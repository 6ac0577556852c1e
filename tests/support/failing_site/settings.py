"""Settings of a site with a page and a task that raise errors, for tests of error reports."""

from tests.served_settings import *  # noqa: F403

ROOT_URLCONF = "tests.support.failing_site.urls"
CELERY_IMPORTS = [ROOT_URLCONF]
