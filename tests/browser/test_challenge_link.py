"""A friend with no account is sent a link, plays, and is offered a rematch."""

import re

from playwright.sync_api import expect

from tests.support.players import PASSWORD


def test_from_a_copied_link_to_a_rematch(site, person):
    ann = person("Ann", site, permissions=["clipboard-read", "clipboard-write"]).sign_up_unseen()
    ann.page.goto(f"{site.url}/games/new/")
    ann.page.get_by_label("Invite by link").check()
    ann.pick_button("Your button", "Avis")
    ann.page.get_by_text("Who may watch").click()
    ann.page.get_by_label("Private game").check()
    ann.press("Create game")
    ann.press("Copy link")
    expect(ann.page.get_by_text("Copied.")).to_be_visible()

    dot = person("Dot", site)
    dot.page.goto(ann.page.evaluate("navigator.clipboard.readText()"))
    dot.follow("Sign up to accept")
    for label, typed in {"Name": dot.name, "Email": dot.email, "Password": PASSWORD}.items():
        dot.page.get_by_label(label).fill(typed)
    dot.press("Sign up")
    expect(dot.headline).to_have_text("Ann challenges you")
    dot.pick_button("Your button", "Hammer")
    dot.press("Accept")
    ann.sees(1)

    dot.page.get_by_text("Resign…").click()
    dot.press("Resign the game")
    dot.press("Rematch: Swap buttons")
    expect(ann.page.get_by_text("Dot offers a rematch, with the buttons swapped.")).to_be_visible()
    ann.press("Accept rematch")
    expect(ann.page).to_have_url(re.compile("/games/2/$"))
    dot.sees(1)
