"""Working through several games at a table that helps."""

from playwright.sync_api import expect

SET_UP = """
from datetime import timedelta
from django.utils import timezone
from tests.support.games import lay_out
ann, bob = Player.objects.named("Ann"), Player.objects.named("Bob")
for _ in range(3):
    lay_out(ann, bob, "(4):2 (6):3 (10):7 s(20):19", "(4):1 (8):5 (12):9 (20):18")
lay_out(ann, bob, "z(10):7", "(4):3 (6):4")
Game.objects.update(move_time=timedelta(days=3))
Seat.objects.filter(game=1, number=0).update(deadline=timezone.now())
Seat.objects.update(has_moved=True)
"""


def test_picking_dice_and_getting_round_the_games(site, person):
    ann, bob = (
        person("Ann", site, motion=True).sign_up_unseen(),
        person("Bob", site).sign_up_unseen(),
    )
    site.run(SET_UP)
    page, said = ann.page, ann.page.locator("#picked")

    def showing(state):
        return page.locator(f".{state} input").evaluate_all("dice => dice.map(d => d.id)")

    def animations(player):
        dice = player.page.locator(".rolled svg, .fallen svg, .new .die")
        return dice.evaluate_all("all => all.map(each => getComputedStyle(each).animationName)")

    page.goto(f"{site.url}/games/next/")
    page.check("#attacker-2")
    assert showing("lit") == ["target-0", "target-1"]
    assert showing("dim") == ["target-3", "attacker-1", "attacker-3"]
    expect(said).to_have_text("Your 7 can take their 1 or 5.")
    page.check("#attacker-0")
    assert showing("lit") == ["target-2"]
    expect(said).to_have_text("Your 2 + 7 = 9 can take their 9.")

    # News in the middle of a turn: Ann is late, and Bob lets her off.
    page.get_by_text("Resign…").click()
    before = ann.stamp
    bob.page.goto(site.url)
    expect(bob.page.locator("#game-1 span.due")).to_have_text(
        "Ann is late: claim, or give more time"
    )
    bob.page.goto(page.url)
    bob.press("Give 3 days more")
    ann.sees(before + 1)
    expect(said).to_have_text("Your 2 + 7 = 9 can take their 9.")
    expect(page.get_by_text("Resign…")).to_be_focused()
    expect(page.get_by_role("button", name="Resign the game")).to_be_visible()

    page.uncheck("#attacker-0")
    page.uncheck("#attacker-2")
    page.check("#target-0")
    page.check("#target-1")
    expect(page.locator(".offer")).to_have_text(["7 d10", "2 + 3 Skill"])
    page.get_by_role("button", name="2 + 3").click()
    expect(said).to_have_text("Your 2 + 3 = 5 against their 5: Skill.")
    ann.press("Attack")
    expect(bob.page.locator(".note")).to_have_text(["Was 2", "Was 3", "Taken"])
    expect(page.locator(".fallen")).to_be_visible()
    assert set(animations(ann)) == {"tumble", "fall", "carry-off"}
    assert set(animations(bob)) == {"none"}

    page.keyboard.press("n")
    page.wait_for_url("**/games/2/")
    page.keyboard.press("n")
    page.wait_for_url("**/games/3/")

    ann.follow("Preferences")
    page.locator("[name=confirms_attacks]").uncheck()
    page.locator("[name=goes_to_next_game]").check()
    page.get_by_role("button", name="Save").click()
    page.goto(f"{site.url}/games/3/")
    page.click("#attacker-2")
    page.click("#target-1")
    page.wait_for_url("**/games/4/")
    expect(page.get_by_role("status").first).to_contain_text("with Bob: The d10 rerolled from 7")

    # That is already a Power attack, but it is also half of a Speed attack.
    for key in "1qw":
        page.keyboard.press(key)
    expect(page.locator(".ringside .log")).to_contain_text("with a Speed attack")
