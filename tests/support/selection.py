"""Which tests run, in which process, and what a skip means."""

import os
from pathlib import Path

import pytest

from tests.support.databases import TESTS, databases_for

BROWSER_TESTS = TESTS / "browser"
STORAGE_FIXTURES = {"db", "transactional_db", "serve"}
DEFERRED = pytest.StashKey[bool]()


def pytest_addoption(parser):
    group = parser.getgroup("bin/test")
    group.addoption("--defer-browser-tests", type=Path, help="list them in this file, unrun")
    group.addoption("--only-browser-tests", action="store_true", help="run no other kind")


def pytest_configure(config):
    config.addinivalue_line("markers", "storage: touches the database (set automatically)")
    config.addinivalue_line("markers", "services: needs PostgreSQL and Redis")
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


@pytest.hookimpl(trylast=True)  # after -k and -m have had their say
def pytest_collection_modifyitems(config, items):
    browser = [item for item in items if item.path.is_relative_to(BROWSER_TESTS)]
    others = [item for item in items if not item.path.is_relative_to(BROWSER_TESTS)]
    if config.getoption("only_browser_tests"):
        items[:] = browser
    elif file := config.getoption("defer_browser_tests"):
        file.write_text("".join(f"{item.nodeid}\n" for item in browser))
        config.stash[DEFERRED] = bool(browser)
        items[:] = others
    else:
        items[:] = others + browser


def pytest_sessionfinish(session, exitstatus):
    if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and session.config.stash.get(DEFERRED, 0):
        session.exitstatus = pytest.ExitCode.OK


def pytest_terminal_summary(terminalreporter, config):
    if config.stash.get(DEFERRED, False):
        terminalreporter.write_line("The browser tests follow, in a run of their own.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))


def fail_if_skipped_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped when CI=true. {report.longrepr[2]}"
    return report
