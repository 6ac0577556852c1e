"""One player finds a button and posts a game, while another watches a filtered lobby."""

from playwright.sync_api import expect

from tests.support.http_visitor import Visitor


def test_a_button_is_found_and_its_game_reaches_a_filtered_lobby(site, person):
    ann, bob = person("Ann", site).sign_up_unseen(), person("Bob", site).sign_up_unseen()
    for each in (ann, bob):
        each.page.goto(site.url)
    bob.follow("Lobby")
    bob.page.get_by_text("Filter the games").click()
    host = bob.page.get_by_label("Host's name")
    host.fill("an")
    bob.page.wait_for_url("**/?host=an")

    ann.follow("New game")
    picker, found = ann.page.locator("[role=combobox]").first, ann.page.locator(".found")
    options = found.get_by_role("option")
    picker.fill("SHÁDOW vampyres")
    expect(options.first).to_contain_text("Vampyres · Shadow")
    picker.press("ArrowDown")
    picker.press("Enter")
    vampyre = picker.input_value()
    ann.press(f"Favourite : {vampyre}")
    expect(ann.page.locator(".star")).to_have_attribute("aria-pressed", "true")
    picker.click()
    expect(found.get_by_role("group", name="Favourites")).to_contain_text(vampyre)
    picker.press("Escape")

    ann.page.get_by_text("Limit or hide the buttons").click()
    ann.page.get_by_label("From the set").select_option(label="Soldiers")
    expect(ann.page.get_by_role("alert")).to_have_text(f"{vampyre} is outside this game's limits.")
    picker.fill(vampyre)
    expect(found.first).to_contain_text("No buttons within the limits.")
    ann.press("Shuffle your button")
    soldier = picker.input_value()
    Visitor(site, "Cy").challenge("")
    ann.press("Create game")

    expect(bob.page.locator("#open li")).to_contain_text([f"against {soldier}"])
    expect(bob.page.locator("#open li")).to_have_count(1)
    expect(bob.page.locator("#online")).to_contain_text("Cy")
    expect(host).to_be_focused()
    expect(host).to_have_value("an")
