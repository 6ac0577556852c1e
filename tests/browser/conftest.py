"""Points Playwright at the Chromium on PATH, so that it has no browser to download."""

import shutil

import pytest

NAMES = ["chromium", "chromium-browser", "google-chrome"]


@pytest.fixture(scope="session", autouse=True)
def chromium():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    return path or pytest.skip("put chromium on PATH to run this (Debian: apt install chromium)")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, chromium):
    return {**browser_type_launch_args, "executable_path": chromium}
