"""Attacking dice that count as something other than their face, in a browser."""

from playwright.sync_api import expect

SET_UP = """
from tests.support.games import lay_out
ann, bob = Player.objects.named("Ann"), Player.objects.named("Bob")
lay_out(ann, bob, "-(8):3 x(4):2 a(6):1", "(12):6 A(4):2 |(20):19")
"""


def test_the_table_adds_up_what_the_dice_count_as(site, person):
    ann, _ = person("Ann", site).sign_up_unseen(), person("Bob", site).sign_up_unseen()
    site.run(SET_UP)
    page = ann.page
    page.set_viewport_size({"width": 390, "height": 660})
    page.goto(f"{site.url}/games/1/")
    expect(page.locator("label:has(#target-0) .counts")).to_have_text(["Counts 8", "4 to Assassin"])
    for die in ("attacker-0", "attacker-1", "target-0"):
        page.check(f"#{die}")
    expect(
        page.get_by_text("Your 4 \N{MULTIPLICATION SIGN} 2 = 8 against their 8: Cross.")
    ).to_be_visible()
    assert not ann.scrolls_sideways()
    ann.press("Attack")
    expect(page.locator(".ringside .log")).to_contain_text("d12 showing 6 counted as 8: Armor.")
