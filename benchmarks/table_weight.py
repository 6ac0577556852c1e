"""Measures the requests and bytes that load a game page into a browser with an empty cache."""

import sys

from playwright.sync_api import Request

from tests.support.browser_player import PHONE, Person
from tests.support.site_with_browser import site_with_browser

MAX_REQUESTS, MAX_KB = 10, 80

SET_UP = """
from tests.support.games import at_attack, duel, play, position
game = duel(Player.objects.named("Ann"), Player.objects.named("Bob"), ("Avis", "Marin"))
play(game, until=lambda g: g.version > 25 and at_attack(g) and position(g).to_act == (0,))
"""


def main() -> int:
    with site_with_browser() as (browser, site):
        ann, _ = (Person(name, browser.new_context(), site).sign_up() for name in ("Ann", "Bob"))
        site.manage("shell", "--command", SET_UP)
        cold = browser.new_context(viewport=PHONE, storage_state=ann.context.storage_state())
        requests: list[Request] = []
        cold.on("requestfinished", lambda request: requests.append(request))
        page = cold.new_page()
        page.goto(f"{site.url}/games/1/", wait_until="networkidle")
        # A browser with a window fetches these too.
        for link in page.locator("link[rel=icon], link[rel=manifest]").all():
            link.evaluate("link => fetch(link.href, {cache: 'reload'}).then(got => got.text())")
        page.wait_for_timeout(500)
        sizes = {request.url: kilobytes(request) for request in requests}
    for url, size in sizes.items():
        print(f"{size:6.1f} KB  {url.removeprefix(site.url)}")
    sizes = {url: size for url, size in sizes.items() if "/portraits/" not in url}
    count, total = len(sizes) + 1, sum(sizes.values())
    print(f"{total:6.1f} KB in {count} requests, with the socket and without portraits")
    return count > MAX_REQUESTS or total > MAX_KB


def kilobytes(request: Request) -> float:
    sizes = request.sizes()
    return (sizes["responseHeadersSize"] + sizes["responseBodySize"]) / 1000


if __name__ == "__main__":
    sys.exit(main())
