import pytest
from django.core.cache import cache

from tests.support.databases import commits

pytest_plugins = [
    "tests.support.backups",
    "tests.support.interpreter",
    "tests.support.selection",
    "tests.support.server",
    "tests.support.smtp",
    "tests.support.players",
    "tests.support.post",
]


@pytest.fixture(autouse=True)
def _empty_cache(request):
    """The cache's table has no model, so Django's flush would leave throttling counts behind."""
    if commits(request.node):
        request.getfixturevalue("transactional_db")
        cache.clear()
