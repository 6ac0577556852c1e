"""The `restore` fixture, which restores a backup into the test database."""

from pathlib import Path

import pytest
from django.core.management import call_command

STORED_SITE = Path(__file__).parents[1] / "stored_site"


@pytest.fixture
def restore(transactional_db, settings, tmp_path):
    """Return a function that runs `restore`, with a data folder and secret key it may change."""
    settings.BUTTONMEN_DATA, settings.SECRET_KEY = tmp_path, settings.SECRET_KEY
    return lambda file: call_command("restore", file, "--replace")
