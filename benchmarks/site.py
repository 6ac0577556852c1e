"""Sets up a temporary SQLite site for a benchmark. Import this before any model."""

import atexit
import os
import shutil
import tempfile

import django
from django.core.management import call_command

os.environ["BUTTONMEN_DATA"] = tempfile.mkdtemp(prefix="buttonmen-benchmark-")
os.environ["DJANGO_SETTINGS_MODULE"] = "buttonmen_site.settings"
for service in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
    os.environ.pop(service, None)
atexit.register(shutil.rmtree, os.environ["BUTTONMEN_DATA"], ignore_errors=True)

django.setup()
call_command("migrate", verbosity=0)
call_command("collectstatic", interactive=False, verbosity=0)
