"""A visitor solves the daily puzzle on a small phone, and another without JavaScript."""

from playwright.sync_api import expect

from buttonmen import Attack
from learning.puzzles.catalogue import shipped
from tests.support.accessibility import faults_of

PHONE = {"width": 390, "height": 660}


def test_solving_puzzles(site, person, new_context):
    visitor = person("", site)
    page = visitor.page
    page.set_viewport_size(PHONE)
    verdict = page.locator("#verdict")

    page.goto(f"{site.url}/puzzles/")
    page.get_by_role("link", name="Solve today's puzzle").click()
    today = page.url
    page.goto(f"{today}?seat=0&version=0&move=attack")
    expect(page.locator(".controls .notice")).to_contain_text("does not count as your try")
    kind, attackers, targets = page.evaluate(
        "JSON.parse(document.getElementById('selectable-moves').text)[0].slice(1, 4)"
    )
    for name, places in (("attacker", attackers), ("target", targets)):
        for place in places:
            page.check(f"#{name}-{place}")
    expect(page.locator("#picked")).to_contain_text(kind)
    page.get_by_role("button", name="Attack").click()
    expect(page.locator("#share, .questions")).to_be_visible()
    if page.get_by_role("radio").count():  # the same dice make attacks that differ
        page.get_by_role("radio").first.check()
        page.get_by_role("button", name="Attack").click()
    expect(page.get_by_text("Your chance after each move")).to_be_visible()
    assert faults_of(visitor) == []
    page.get_by_role("button", name="Copy result").click()
    expect(page.locator("#share [role=status]")).to_have_text("Copied.")
    page.go_back()
    expect(page.get_by_text("Your chance after each move")).to_be_visible()
    page.get_by_role("link", name="Another puzzle").click()
    expect(verdict).to_have_text("Find your best move")

    puzzle = next(each for each in shipped().values() if is_plain(each))
    plain = new_context(java_script_enabled=False, viewport=PHONE).new_page()
    plain.goto(f"{site.url}/puzzles/{puzzle.id}/")
    plain.check(f"#attacker-{puzzle.best.action.attackers[0]}")
    plain.check(f"#target-{puzzle.best.action.targets[0]}")
    plain.get_by_role("button", name="Attack").click()
    expect(plain.locator("#verdict")).to_have_text("You found the best move")


def is_plain(puzzle):
    has_skills = any(die.skills for seat in puzzle.position.seats for die in seat.dice)
    best = puzzle.best.action
    return not has_skills and isinstance(best, Attack) and best.kind == "Power"
