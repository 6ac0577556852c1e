"""Makes the README's screenshot from a real game: `.venv/bin/python -m docs.screenshots`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.support.browsing import Person
from tests.support.server import ROOT, Server, environment

SCREEN = {"width": 1120, "height": 790}


def photograph(browser: Browser, site: Server) -> None:
    ann, bob = (
        Person(name, browser.new_context(viewport=SCREEN), site).sign_up()
        for name in ("Ann", "Bob")
    )
    bob.page.goto(ann.challenge("Bob", "Avis", "Marin"))
    bob.press("Accept")
    ann.sees(1)
    while ann.stamp < 4 or not ann.must_act:
        stamp = (ann if ann.must_act else bob).take_turn()
        ann.sees(stamp)
        bob.sees(stamp)
    ann.page.screenshot(path=ROOT / "docs/table.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Server([ROOT / "bin/serve"], environment(BUTTONMEN_DATA=folder), Path(folder, "log"))
        site.start()
        try:
            photograph(playwright.chromium.launch(executable_path=shutil.which("chromium")), site)
        finally:
            site.stop()
