"""Each control that a skill needs, used in a browser."""

from playwright.sync_api import expect

# Games 1 to 6 begin in mid-round, with Ann to attack.
SET_UP = """
from tests.support.games import duel, lay_out
ann, bob = Player.objects.named("Ann"), Player.objects.named("Bob")
lay_out(ann, bob, "t(X=9)!:5", "(6):4 (6):6")
lay_out(ann, bob, "(8):3 F(6):5", "(6):6 (20):20")
lay_out(ann, bob, "z(12):7", "(4):3 (6):4 (20):20")
lay_out(ann, bob, "nE(6):6 E(6):5", "(4):2 (8):4 (20):20")
lay_out(ann, bob, "T(4):1", "p(20):20 (12):12")
lay_out(ann, bob, "H(10):9", "(4):2 (20):20")
duel(ann, bob, ("(0) {s,Hz}(X) r(12) r(20) +(6)", "(20,20)"))
duel(ann, bob, ("c(4,4)", "(1)"))
"""


def test_every_choice_has_a_control(site, person):
    ann, bob = (
        person("Ann", site, motion=True).sign_up_unseen(),
        person("Bob", site).sign_up_unseen(),
    )
    site.run(SET_UP)
    page = ann.page

    def pick(game, attackers=(), targets=()):
        page.goto(f"{site.url}/games/{game}/")
        for name, places in [("attacker", attackers), ("target", targets)]:
            for place in places:
                page.check(f"#{name}-{place}")

    def key(legend, label):
        group = page.get_by_role("group", name=legend)
        group.wait_for()
        if group.get_by_role("combobox").count():
            group.get_by_role("combobox").select_option(label=label)
        else:
            group.get_by_role("radio", name=label, exact=True).check()

    def told(sentence):
        expect(page.locator(".ringside .log")).to_contain_text(sentence)
        assert not ann.scrolls_sideways()

    pick(1, [0], [0])
    ann.press("Attack")
    key("Kind of attack", "Power")
    ann.press("Attack")
    key("Next size", "17")
    ann.press("Attack")
    told("grew to 17 sides: Turbo")

    pick(2, [0], [0])
    ann.press("Attack")
    expect(page.get_by_role("alert").filter(has_text="needs 3 of help")).to_be_visible()
    key("Set the Fire d6", "2")
    ann.press("Attack")
    told("down from 5 to 2")

    pick(3, [0], [0, 1])
    ann.press("Attack")
    told("took a d4 showing 3 and a d6 showing 4 with a Speed attack")

    pick(4, [0, 1], [0, 1])
    ann.press("Attack")
    key("showing 6, takes", "d4 showing 2")
    key("showing 5, takes", "d8 showing 4")
    ann.press("Attack")
    told("d4 gained Null")

    pick(5, [0], [0])
    expect(page.locator("#explained")).to_contain_text("Costs points")
    ann.press("Teleport")
    told("Ann swapped a Teleport d4 showing 1 for a Poison d20")

    pick(6, [0], [0])
    ann.press("Attack")
    told("grew to 12 sides: Mighty")

    pick(7)
    bob.page.goto(page.url)
    bob.press("Accept the die")
    expect(bob.headline).to_have_text("Waiting for Ann")
    ann.press("Accept the die")
    key("Sides for X", "9")
    key("Skills for die 2", "Mighty and Speed")
    ann.press("Choose sizes")
    page.get_by_text("Surrender…").click()
    ann.press("Surrender the round")
    page.get_by_role("radio", name="Reserve d20").check()
    ann.press("Bring it in")
    told("from reserve")

    pick(8)
    page.get_by_role("button", name="Reroll the").click()
    told("Bob kept the initiative")
