"""The tests' markers, and what a skip means."""

import os

import pytest

from tests.support.databases import TESTS, databases_for

SHARED = TESTS.parents[1] / "shared"
STORAGE_FIXTURES = {"db", "transactional_db", "serve", "prepared"}


def pytest_configure(config):
    config.addinivalue_line("markers", "storage: touches the database (set automatically)")
    config.addinivalue_line("markers", "services: needs PostgreSQL and Redis")
    config.addinivalue_line("markers", "shared: reads the reference material in ../shared")
    config.addinivalue_line("markers", "postgresql: CI runs it there (set automatically)")
    config.addinivalue_line("markers", "sqlite: CI runs it there (set automatically)")


def pytest_itemcollected(item):
    if item.get_closest_marker("django_db") or STORAGE_FIXTURES & set(item.fixturenames):
        item.add_marker("storage")
    if item.get_closest_marker("storage") or item.get_closest_marker("services"):
        for database in databases_for(item):
            item.add_marker(database)
    if item.get_closest_marker("services") and not (
        os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")
    ):
        item.add_marker(pytest.mark.skip("set DATABASE_URL and REDIS_URL to run this"))
    if lacks_shared_folder(item):
        item.add_marker(pytest.mark.skip("put the reference material in ../shared to run this"))


def lacks_shared_folder(item):
    return item.get_closest_marker("shared") and not SHARED.is_dir()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    return report if lacks_shared_folder(item) else fail_if_skipped_in_ci(report)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


def fail_if_skipped_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped when CI=true. {report.longrepr[2]}"
    return report
