"""One tournament, from its form to its champion, on pages that nobody reloads."""

from playwright.sync_api import expect

from tests.support.browser_player import DESKTOP
from tests.support.http_visitor import Visitor

EVENT = "/tournaments/1/"


def test_nine_players_are_followed_live_to_the_end(site, person):
    ann = person("Ann", site, motion=True).sign_up_unseen()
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

    # A phone shows one round of the bracket, and leads to the others.
    expect(ann.page.get_by_text("Showing round 4 of 4.")).to_be_visible()
    expect(fan.page.get_by_text("Showing round 4 of 4.")).to_be_hidden()
    ann.follow("The semi-final")
    expect(ann.page.locator(".stage:visible h3")).to_have_text(["The semi-final"])

    check_a_wide_table(ann, fan, list(rivals.values()))


def check_a_wide_table(ann, fan, rivals):
    """The cross-table comes in a live update, and says which way its hidden columns lie."""
    ann.page.goto(f"{ann.site.url}/tournaments/new/")
    ann.page.get_by_label("Name", exact=True).fill("The League")
    ann.page.get_by_label("Players", exact=True).fill("9")
    ann.page.get_by_label("Round robin").check()
    ann.press("Create tournament")
    expect(ann.page.locator(".sash")).to_have_text("1 of 9 places taken")
    for rival in rivals:
        rival.send("/tournaments/2/enter/", round_1="random")
    fan.page.goto(ann.page.url)
    ann.sees(fan.stamp)  # so that the table is not replaced between being found and being scrolled
    ann.page.evaluate("document.fonts.ready")
    expect(
        ann.page.locator("[data-more-right]:not([data-more-left]) .more-columns")
    ).to_be_visible()
    ann.page.locator("#ladder").evaluate("table => table.scrollLeft = table.scrollWidth")
    expect(
        ann.page.locator("[data-more-left]:not([data-more-right]) .more-columns")
    ).to_be_visible()
    expect(fan.page.locator("#ladder")).to_be_visible()
    expect(fan.page.locator(".more-columns")).to_be_hidden()
