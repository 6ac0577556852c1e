import pytest
from django.core.cache import cache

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
    marker = request.node.get_closest_marker("django_db")
    if "transactional_db" in request.fixturenames or (marker and marker.kwargs.get("transaction")):
        request.getfixturevalue("transactional_db")
        cache.clear()
