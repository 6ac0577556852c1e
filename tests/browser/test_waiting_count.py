import re

from playwright.sync_api import expect


def test_the_count_of_waiting_games_follows_play_without_a_reload(site, person):
    ann, bob = person("Ann", site).sign_up_unseen(), person("Bob", site).sign_up_unseen()
    bob.page.goto(site.url)
    count, icon = bob.page.locator("#games-waiting"), bob.page.locator("link[rel=icon]")
    expect(count).to_be_hidden()
    height = bob.page.locator(".masthead").bounding_box()["height"]
    bob.page.evaluate("() => { navigator.setAppBadge = async (n) => { window.appBadge = n; }; }")

    ann.challenge("Bob", "Avis", "Hammer")
    expect(count).to_have_text("1 waiting on you")
    expect(bob.page).to_have_title("(1) Your games · Button Men")
    expect(icon).to_have_attribute("href", "/inbox/icon/1.svg")
    assert bob.page.evaluate("window.appBadge") == 1
    assert bob.page.locator(".masthead").bounding_box()["height"] == height

    bob.follow("Ann")
    bob.press("Accept")
    expect(bob.page).to_have_title(re.compile(r"^\(1\) Your turn"))
    bob.take_turn()
    expect(count).to_be_hidden()
    expect(bob.page).to_have_title(re.compile(r"^Waiting for Ann"))
    expect(icon).to_have_attribute("href", re.compile(r"^/static/icon"))

    ann.sees(bob.stamp)
    ann.take_turn()
    first = ann if ann.must_act else bob
    expect(first.page).to_have_title(re.compile(r"^\(1\) Your turn"))

    bob.page.goto(site.url)
    unread = bob.page.locator("#unread-chat")
    ann.page.locator("#chat-text").fill("Good luck")
    ann.press("Send")
    expect(unread).to_contain_text("1 new")

    bob.open_tab()
    bob.page.goto(site.url + unread.get_by_role("link").get_attribute("href"))
    expect(unread).to_have_count(0)
