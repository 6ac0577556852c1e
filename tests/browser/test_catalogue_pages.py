"""The catalogue and the workshop on a phone, as they are being used."""

from playwright.sync_api import expect

from tests.support.accessibility import violations_on


def check(person):
    assert not person.scrolls_sideways(), person.page.url
    assert violations_on(person.page) == [], person.page.url


def test_finding_a_button_and_building_one(site, person):
    ann = person("Ann", site).sign_up_unseen()
    page = ann.page

    page.goto(site.url)
    ann.press("More")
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
