"""Each icon's control at the table, and the option that turns icons on."""

from playwright.sync_api import expect

SET_UP = """
from buttonmen import Surrender
from tests.support.games import duel, move, set_dice
ann, bob = Player.objects.named("Ann"), Player.objects.named("Bob")

def begin(name):
    return duel(ann, bob, (name, "Queen Beryl"), icons=True)

def on_turn(name, own="(10):7 (4):1 (4):2"):
    return set_dice(begin(name), [own, "(4):3 (6):4 (20):7 (20):20"], 0, (0, 1))

for name in ("Kagato", "Dr. Clay", "Sailor Moon"):
    on_turn(name)
for name in ("Rubeus", "Neo-Queen Serenity", "Soja's Guardians", "Ryo-Ohki"):
    move(on_turn(name), 0, Surrender())
begin("Tuxedo Mask")
"""


def test_every_icon_is_used_at_the_table(site, person):
    ann, _ = person("Ann", site).sign_up_unseen(), person("Bob", site).sign_up_unseen()
    site.run(SET_UP)
    page = ann.page

    def press(button, told):
        assert not ann.scrolls_sideways()
        ann.press(button)
        expect(page.locator(".ringside .log")).to_contain_text(told)

    def attack(game, attackers, targets, told):
        page.goto(f"{site.url}/games/{game}/")
        for die in [*(f"attacker-{n}" for n in attackers), *(f"target-{n}" for n in targets)]:
            page.check(f"#{die}")
        press("Attack", told)

    def answer(picks, button, told):
        for pick in picks:
            page.locator(".question input").nth(pick).check()
        press(button, told)

    attack(1, [0], [0, 1], "with a Combat attack")
    expect(page.get_by_text("Combat: none left")).to_be_visible()
    attack(2, [1, 2], [1, 2], "with a Control attack")
    attack(3, [0], [1], "with a Power attack")
    answer([], "Take", "extra turn: TM")
    page.goto(f"{site.url}/games/4/")
    answer([3], "Remove", "removed Queen Beryl's (20)")
    page.goto(f"{site.url}/games/5/")
    answer([0, 1], "Bring in", "brought in (4) and (6)")
    for game, told in [(6, "from reserve: Alter"), (7, "from reserve: Morph")]:
        page.goto(f"{site.url}/games/{game}/")
        page.locator("input[name=reserve]").first.check()
        press("Bring it in", "from reserve")
        answer([0], "Exchange", told)
    page.goto(f"{site.url}/games/8/")
    answer([3], "Guard", "Ann made a secret choice")
    expect(page.locator(".note", has_text="Guarded")).to_be_visible()
    page.goto(f"{site.url}/games/new/")
    ann.pick_button("Your button", "Sasami")
    page.locator("summary", has_text="House rules").click()
    page.get_by_label("Play with icons").check()
    ann.press("Create game")
    expect(page.get_by_text("Jurai: 3 left")).to_be_visible()
