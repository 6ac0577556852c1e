"""The site's own settings, with a throwaway data folder and quick password hashing."""

import atexit
import os
import shutil
import tempfile

os.environ["BUTTONMEN_DATA"] = tempfile.mkdtemp(prefix="buttonmen-test-")
atexit.register(shutil.rmtree, os.environ["BUTTONMEN_DATA"], ignore_errors=True)

from buttonmen_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
