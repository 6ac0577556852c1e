import re

from playwright.sync_api import expect

SET_UP = """
from accounts.actions import create_player
from tests.support.games import duel, play
ann, bob = (create_player(n, f"{n}@example.com", "brass knuckles 1955") for n in ("Ann", "Bob"))
play(duel(ann, bob, wins=2))
"""


def test_stepping_through_a_replay_on_a_phone(site, person):
    site.run(SET_UP)
    page = person("Cy", site).page
    page.goto(f"{site.url}/games/1/replay/")
    page.evaluate("window.isSamePage = true")
    forward = page.get_by_role("link", name="Next move")
    under_the_thumb = forward.bounding_box()

    def shows(number):
        expect(page).to_have_url(re.compile(rf"/replay/{number}/$"))
        expect(page.locator("#announcer")).to_contain_text(f"Move {number}.")
        expect(page.locator("[aria-current=step] .number")).to_have_text(str(number))

    forward.click()
    shows(2)
    for key in ["ArrowRight"] * 5 + ["ArrowLeft"]:  # faster than the server answers
        page.keyboard.press(key)
    shows(6)
    expect(forward).to_be_focused()

    page.context.set_offline(True)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    page.context.set_offline(False)
    page.keyboard.press("ArrowRight")
    shows(7)

    page.get_by_role("link", name="Round 2", exact=True).click()
    expect(page.locator(".round")).to_have_text("Round 2")
    expect(page.locator("#headline")).to_be_in_viewport()
    page.get_by_role("link", name="Last move").click()
    expect(page.locator("#headline")).to_contain_text("wins")
    expect(forward).to_have_attribute("aria-disabled", "true")
    assert forward.bounding_box() == under_the_thumb
    assert page.evaluate("window.isSamePage")
