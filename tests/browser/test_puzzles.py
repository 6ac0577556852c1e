"""A visitor solves the daily puzzle on a small phone, and another without JavaScript."""

from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.puzzles import plain_puzzles

PHONE = {"width": 390, "height": 660}
SET_DAILY = """
from tests.support.puzzles import plain_puzzles, set_daily
set_daily(plain_puzzles()[0])
"""


def test_solving_puzzles(site, person, new_context):
    daily, other, *_ = plain_puzzles()
    site.run(SET_DAILY)
    visitor = person("", site)
    page = visitor.page
    page.set_viewport_size(PHONE)
    verdict = page.locator("#verdict")

    page.goto(f"{site.url}/puzzles/")
    page.get_by_role("link", name="Solve today's puzzle").click()
    today = page.url
    page.goto(f"{today}?seat=0&version=0&move=attack")
    expect(page.locator(".controls .notice")).to_contain_text("does not count as your try")
    attack_best(page, daily)
    expect(verdict).to_have_text("You found the best move")
    expect(page.get_by_text("Your chance after each move")).to_be_visible()
    assert faults_of(visitor) == []
    page.get_by_role("button", name="Copy result").click()
    expect(page.locator("#share [role=status]")).to_have_text("Copied.")
    page.go_back()
    expect(page.get_by_text("Your chance after each move")).to_be_visible()
    page.get_by_role("link", name="Another puzzle").click()
    expect(verdict).to_have_text("Find your best move")

    plain = new_context(java_script_enabled=False, viewport=PHONE).new_page()
    plain.goto(f"{site.url}/puzzles/{other.id}/")
    attack_best(plain, other)
    expect(plain.locator("#verdict")).to_have_text("You found the best move")


def attack_best(page, puzzle):
    page.check(f"#attacker-{puzzle.best.action.attackers[0]}")
    page.check(f"#target-{puzzle.best.action.targets[0]}")
    page.get_by_role("button", name="Attack").click()
