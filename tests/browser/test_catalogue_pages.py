"""The catalogue, the rules and the workshop on a phone. One test, to start one server."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PAGES = {
    "/how-to-play/": "light",
    "/rules/": "dark",
    "/sets/": "light",
    "/sets/uptown/": "dark",
    "/skills/teleport/": "light",
}


def check(person):
    assert not person.scrolls_sideways(), person.page.url
    found = Axe().run(person.page)
    assert found.violations_count == 0, found.generate_report()


def test_finding_a_button_building_one_and_reading_the_rules(serve, person):
    ann = person("Ann", serve()).sign_up()
    page = ann.page

    ann.follow("Buttons")
    page.get_by_role("searchbox").press_sequentially("graveyard")
    expect(page.locator(".wall strong")).to_have_text(["Graveyard Greg"])
    expect(page.get_by_role("status")).to_contain_text("1 button found")
    expect(page).to_have_url(f"{ann.site.url}/buttons/?q=graveyard")
    page.get_by_text("Set, skill and more").click()
    check(ann)
    ann.follow("Graveyard Greg")
    expect(page.get_by_role("link", name="Play as")).to_be_visible()
    check(ann)

    ann.press("More")
    page.get_by_role("banner").get_by_role("link", name="Workshop").click()
    page.get_by_label("Name").fill("W" * 60)
    page.get_by_label("Recipe").fill("4 4 (Q)")
    expect(page.get_by_role("status")).to_contain_text("Die 3")
    page.get_by_label("Recipe").fill("p4 4 6 6 8 8 10 10 12 20 x")
    expect(page.locator("#preview .card .die")).to_have_count(11)
    expect(page.get_by_role("status")).to_be_empty()
    check(ann)
    ann.press("Save button")
    expect(page.get_by_text("Unrated games only")).to_be_visible()
    assert not ann.scrolls_sideways()

    for path, theme in PAGES.items():
        page.emulate_media(color_scheme=theme)
        page.goto(ann.site.url + path)
        check(ann)
