import re

from playwright.sync_api import expect

from tests.support.accessibility import violations_on

# Maximum dice always show their size, so the round can be scripted without touching the luck.
SET_UP = """
from tests.support.games_by_format import seated
players = [Player.objects.named(name) for name in ("Ann", "Bob", "Cy", "Di")]
recipes = ["M(1) M(20)", "M(2) M(4) M(8)", "M(5) M(6) M(20)", "M(6) M(7)"]
seated(players, "tag-team", recipes, rounds=1)
"""


def test_four_browsers_play_a_round(site, person):
    ann = person("Ann", site, motion=True).sign_up_unseen()
    bob, cy, di = (person(name, site).sign_up_unseen() for name in ("Bob", "Cy", "Di"))
    everyone = [ann, bob, cy, di]
    site.run(SET_UP)
    for each in everyone:
        each.page.goto(f"{site.url}/games/1/")

    def play(player, button, told, own=None, theirs=None):
        """`theirs` is a player and the value of their die. Everyone must hear of it, live."""
        if own:
            dice = player.page.get_by_role("group", name="Your dice")
            dice.get_by_role("checkbox", name=f"d{own} showing").check()
        if theirs:
            dice = player.page.get_by_role("group", name=re.compile(f"^{theirs[0].name}"))
            dice.get_by_role("checkbox", name=f"d{theirs[1]} showing").check()
        player.press(button)
        for each in everyone:
            expect(each.page.locator(".ringside .log li").first).to_contain_text(told)
        assert not player.scrolls_sideways()

    play(ann, "Send in Ann", "Ann")
    play(bob, "Send in Bob", "Ann won the initiative.")
    play(ann, "Attack", "Ann took", 20, (bob, 2))
    play(bob, "Attack", "Bob took", 4, (ann, 1))

    expect(cy.page.get_by_text("A punk is on: your 6 against Di's 6.")).to_be_visible()
    assert violations_on(cy.page) == []
    play(cy, "Punk", "Cy punked Di.", 6, (di, 6))
    di.page.get_by_role("group", name="Your lost dice").get_by_role("radio").check()
    play(di, "Regain", "Di regained a Maximum d6")

    play(ann, "Attack", "Ann took", 20, (bob, 4))
    play(bob, "Pass", "Bob passed.")
    play(cy, "Tag in", "Cy tagged in for Ann", 20, (ann, 20))
    expect(di.page.get_by_role("region", name="In the ring")).to_contain_text("Cy")
    play(di, "Reroll", "Di spent the turn on a reroll.", 7)

    play(ann, "Pass", "Ann passed.")
    play(bob, "Attack", "Bob took", 8, (cy, 5))
    play(cy, "Attack", "Bob was pinned.", 20, (bob, 8))
    assert [each.headline.text_content() for each in everyone] == ["You win", "Ann and Cy win"] * 2
