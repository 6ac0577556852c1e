"""A site and a browser, for scripts that run outside pytest."""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.server import ROOT, Server, environment


@contextmanager
def site_with_browser():
    """Start a temporary site and Chromium, and yield the browser and the server."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Server([ROOT / "bin/serve"], environment(BUTTONMEN_DATA=folder), Path(folder, "log"))
        site.start()
        try:
            yield playwright.chromium.launch(executable_path=shutil.which("chromium")), site
        finally:
            site.stop()
