"""Notes at the table, through a redraw, a move, a second tab and a lost connection."""

from playwright.sync_api import expect

CHALLENGE = """
from tests.support.games import challenge
challenge(Player.objects.named("Ann"), Player.objects.named("Bob"))
"""


def test_nothing_typed_is_lost(site, person):
    ann, bob = (person(name, site).sign_up_unseen() for name in ("Ann", "Bob"))
    site.run(CHALLENGE)
    table = f"{site.url}/games/1/"
    page, other = ann.page, ann.context.new_page()
    for tab in (page, other):
        tab.goto(table)
    box, other_box = (tab.get_by_role("textbox", name="Your notes") for tab in (page, other))

    page.get_by_role("heading", name="Your notes").click()
    box.fill("Hold the")
    bob.page.goto(table)
    bob.press("Accept")
    ann.sees(1)
    page.keyboard.type(" 12, qwn")  # at the table, each of these keys is a shortcut
    ann.take_turn()
    expect(page.locator("#notes-state")).to_have_text("Saved.")
    expect(box).to_have_value("Hold the 12, qwn")

    other.get_by_role("heading", name="Your notes").click()
    other_box.fill("From the laptop")
    expect(other_box).to_have_value("From the laptop\nHold the 12, qwn")

    ann.context.route("**/notes/", lambda route: route.abort())
    box.fill("Hold the 12, qwn\nOn the train")
    box.blur()
    expect(page.locator("#notes-state")).to_contain_text("Not saved yet")
    page.reload()
    ann.context.unroute("**/notes/")
    page.reload()
    expect(box).to_have_value("Hold the 12, qwn\nOn the train\nFrom the laptop")
