"""One tournament, from its form to its champion, on pages that nobody reloads."""

from playwright.sync_api import expect

from tests.support.browsing import DESKTOP
from tests.support.visitor import Visitor

EVENT = "/tournaments/1/"


def test_nine_players_are_followed_live_to_the_end(serve, person):
    site = serve()
    ann = person("Ann", site, motion=True).sign_up()
    ann.page.goto(f"{site.url}/tournaments/new/")
    ann.page.get_by_label("Name", exact=True).fill("The Cup")
    ann.page.get_by_label("Players", exact=True).fill("9")
    expect(ann.page.get_by_label("Rounds", exact=True)).to_be_hidden()
    ann.page.get_by_label("I am playing too").uncheck()
    ann.press("Create tournament")

    # The others enter while she is making up her mind.
    ann.pick_button("Your button", "Avis")
    ann.page.get_by_text("Invite players").click()
    ann.page.get_by_label("Players to invite").fill("half a na")
    rivals = {name: Visitor(site, name) for name in (f"Rival{n}" for n in range(8))}
    for rival in rivals.values():
        rival.send(f"{EVENT}enter/", round_1="random")
    expect(ann.page.locator(".sash")).to_have_text("8 of 9 places taken")
    expect(ann.page.get_by_label("Players to invite")).to_have_value("half a na")
    expect(ann.page.get_by_label("Players to invite")).to_be_focused()
    fan = person("", site, DESKTOP)
    fan.page.goto(site.url + EVENT)
    ann.press("Enter")

    # A withdrawal pairs the next round at once, where a resignation would wait for the sweep.
    for stage in "Round 1", "The quarter-final", "The semi-final", "The final":
        expect(ann.page.locator(".stage:visible h3")).to_have_text([stage])
        expect(fan.page.locator(".shown h3")).to_have_text(stage)
        if stage == "The final":
            expect(ann.page.get_by_role("link", name="Go to your game")).to_be_visible()
        pairs = fan.page.locator(".bout.live").evaluate_all(
            "bouts => bouts.map(bout => [...bout.querySelectorAll('b')].map(b => b.textContent))"
        )
        for pair in pairs:
            rivals[max(pair)].send(f"{EVENT}withdraw/")

    for each in ann, fan:
        expect(each.page.locator(".champions a")).to_have_text("Ann")
        expect(each.page.locator(".champions")).to_contain_text("AVIS")
        assert not each.scrolls_sideways()
    expect(fan.page.locator(".stage:visible")).to_have_count(4)
