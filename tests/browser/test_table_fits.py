"""A duel on a small phone: in every phase, the dice, the scores and the action are all in view."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.server import starting_sites
from tests.support.smtp_server import SmtpServer

SMALL_PHONE = {"width": 390, "height": 660}

SET_UP = """
import json
from django.test import Client
from accounts.actions import create_player
from tests.support.duel_phases import every_phase
people = {
    "guest": {"username": "Guest 123456", "is_guest": True, "email": ""},
    "newcomer": {"wants_hints": True, "email_confirmed": False},
    "regular": {"wants_hints": False, "shows_sides": True},
}
found = {}
for kind, traits in people.items():
    pair = [create_player(name, f"{name}@example.com", "x") for name in (kind, f"Lefty_{kind}")]
    games, client = every_phase(*pair), Client()
    Player.objects.filter(pk=pair[0].pk).update(**{"wants_hints": True, **traits})
    client.force_login(Player.objects.get(pk=pair[0].pk))
    found[kind] = {name: each.value for name, each in client.cookies.items()}, games
print(json.dumps(found))
"""

# The action is the first row of buttons. It sticks to the screen's edge, so it may cover the rest.
OUT_OF_VIEW = """() => {
  const action = document.querySelector(".controls .actions");
  const parts = ".mat > .dice, .score, .middle, .round-card, .controls :is(.field, .notice, .tip)";
  const needed = [...document.querySelectorAll(parts)].filter((each) => each.checkVisibility());
  if (!action) return ["no action"];
  action.style.position = "static";
  return [...needed, action]
    .map((each) => [each.className, each.getBoundingClientRect()])
    .filter(([, box]) => box.bottom + scrollY > innerHeight || box.right > innerWidth)
    .map(([name, box]) => `${name} ends at ${Math.round(box.bottom + scrollY)}`);
}"""

FOLLOW_UPS = ("turbo", "turbo and kind", "card and turbo", "fire")


@pytest.fixture(scope="module")
def site(prepared, tmp_path_factory):
    """A site that sends mail, and so asks for addresses to be confirmed."""
    smtp = SmtpServer()
    smtp.start()
    with ExitStack() as cleanup:
        cleanup.callback(smtp.stop)
        site = cleanup.enter_context(starting_sites(prepared, tmp_path_factory))(EMAIL_URL=smtp.url)
        site.people = json.loads(site.manage("shell", "--command", SET_UP).splitlines()[-1])
        yield site


def arrive(person, site, kind):
    cookies, games = site.people[kind]
    visitor = person(kind, site, viewport=SMALL_PHONE)
    visitor.set_cookies(cookies)
    return visitor, games


def each_phase(visitor, games):
    """Show each phase in turn, and yield its name."""
    page = visitor.page
    for phase, address in games.items():
        page.goto(visitor.site.url + address)
        page.evaluate("document.fonts.ready")
        expect(page.locator(".corner .you")).to_be_visible()
        assert page.locator(".round-card").count() == phase.startswith(("card", "res", "game"))
        yield phase
        if phase in FOLLOW_UPS:
            page.locator("#attacker-0").press("Space")
            page.locator("#target-1").press("Space")
            page.keyboard.press("Enter")
            expect(page.locator(".questions, .fire[open]")).to_be_visible()
            yield f"{phase}, asked"


@pytest.mark.parametrize("kind", ["guest", "newcomer", "regular"])
def test_every_phase_is_in_view_without_scrolling(site, person, kind):
    visitor, games = arrive(person, site, kind)
    found = {phase: visitor.page.evaluate(OUT_OF_VIEW) for phase in each_phase(visitor, games)}
    assert {phase: parts for phase, parts in found.items() if parts} == {}
    assert visitor.page.get_by_text("confirm your email address").count() == (kind == "newcomer")


def test_cards_and_menus_are_accessible(site, person):
    visitor, games = arrive(person, site, "regular")
    some = ("card and swing", "card and waiting", "three swings", "game over")
    for phase in each_phase(visitor, {name: games[name] for name in some}):
        assert faults_of(visitor) == [], phase
