"""Playwright, pointed at the Chromium on PATH so that it has no browser to download."""

import os
import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser_player import PHONE, Person
from tests.support.server import starting_sites
from tests.support.shared_site import SharedSite, SiteWithShell

expect.set_options(timeout=20_000)  # a busy machine is no failure

NAMES = ["chromium", "chromium-browser", "google-chrome"]
# Keep a tab's frame and compositor from page to page. Making new ones is a sixth of a page's work.
KEEP_FRAMES = "--enable-features=RenderDocument:level/crashed-frame"
# A page is closed before V8's last tier of optimisation has paid for itself.
NO_TURBOFAN = "--js-flags=--no-turbofan"


@pytest.fixture(scope="session", autouse=True)
def chromium():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    return path or pytest.skip("put chromium on PATH to run this (Debian: apt install chromium)")


@pytest.fixture(scope="package")
def playwright():
    """It stops before any other folder's tests, since its event loop breaks `async_to_sync`."""
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright, chromium):
    """The headless shell is the same engine with no browser around it, and takes half the work."""
    path = shutil.which("chromium-headless-shell") or chromium
    env = {**os.environ, "LD_PRELOAD": ""}  # Chromium has an allocator of its own
    flags = [KEEP_FRAMES, NO_TURBOFAN]
    with playwright.chromium.launch(executable_path=path, args=flags, env=env) as launched:
        yield launched


@pytest.fixture(scope="package")
def shared_site(prepared, tmp_path_factory):
    with starting_sites(prepared, tmp_path_factory) as start, closing(SharedSite(start())) as site:
        yield site


@pytest.fixture
def site(prepared, request):
    """A site with default settings and no players. Ask for it before any browser, so that the
    browser is closed first. Only on SQLite is it shared."""
    if "DATABASE_URL" in prepared:
        with closing(SiteWithShell(request.getfixturevalue("serve")())) as own:
            yield own
    else:
        with request.getfixturevalue("shared_site").undoing_changes() as shared:
            yield shared


@pytest.fixture
def new_context(browser):
    with ExitStack() as cleanup:
        yield lambda **options: cleanup.enter_context(browser.new_context(**options))


@pytest.fixture
def page(new_context):
    return new_context().new_page()


@pytest.fixture
def person(new_context):
    """`person(name, site)` is somebody with a browser of their own, on a phone unless told.

    Dice tumble only for those who ask with `motion=True`: drawing that is a third of a move's work.
    """
    people = []

    def arrive(name, site, viewport=PHONE, motion=False, **options):
        options["reduced_motion"] = "no-preference" if motion else "reduce"
        people.append(Person(name, new_context(viewport=viewport, **options), site))
        return people[-1]

    yield arrive
    assert [problem for each in people for problem in each.problems] == []
