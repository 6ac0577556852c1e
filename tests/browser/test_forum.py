from playwright.sync_api import expect

from tests.support.accessibility import faults_of

SET_UP = """
from accounts.actions import create_player
from tests.support.tournaments import organise
from tournaments.actions import post_about
bob = create_player("W" * 25, "bob@example.com", "x")
post_about(organise(bob, name="W" * 60).pk, bob, "Good luck, " + "W" * 99)
"""


def test_a_player_previews_a_post_on_a_live_page_and_quotes_in_its_thread(site, person):
    ann = person("Ann", site).sign_up_unseen()
    site.run(SET_UP)
    page, text = ann.page, ann.page.locator("#post-text")
    page.goto(f"{site.url}/tournaments/1/")
    page.get_by_text("Write a post").click()
    text.fill("**Thanks**")
    ann.press("Preview")
    expect(page.locator("#preview strong")).to_have_text("Thanks")
    ann.press("Post")
    expect(page.locator("#post-2 .markup")).to_have_text("Thanks")
    expect(text).to_have_value("")

    stalled = []
    page.route("**/reply/", lambda route: stalled.append(route), times=1)
    with page.expect_request("**/reply/"):
        page.locator("#post-2").get_by_role("button", name="Quote").click()
    text.fill("As I said:")
    stalled[0].continue_()
    draft = "As I said:\n\n[quote=Ann]\n**Thanks**\n[/quote]\n\n"
    expect(text).to_have_value(draft)
    page.keyboard.type("Again")
    page.goto(f"{site.url}/forum/threads/1/?page=1")
    expect(text).to_have_value(f"{draft}Again")
    assert faults_of(ann) == []
    ann.press("Post")
    expect(page.locator("#post-3 blockquote")).to_be_visible()
    expect(text).to_have_value("")
