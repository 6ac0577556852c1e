"""Allowing our own fighters in a game, as the picker sees it."""

from playwright.sync_api import expect


def test_the_picker_follows_the_two_tick_boxes(site, person):
    ann = person("Ann", site).sign_up_unseen()
    ann.page.goto(f"{site.url}/games/new/")
    ann.pick_button("Your button", "Lemke")
    ann.page.get_by_text("Limit or hide the buttons").click()
    outside = ann.page.get_by_text("Lemke is outside this game's limits.")

    ann.page.get_by_label("Tournament-legal buttons").check()
    expect(outside).to_be_visible()
    ann.page.get_by_label("The fighters of Port Dunnage").check()
    expect(outside).to_be_hidden()
    ann.page.get_by_label("Tournament-legal buttons").uncheck()
    ann.page.get_by_label("Their button").fill("hammer")
    expect(ann.page.locator(".found").last).to_contain_text("No buttons within the limits.")
