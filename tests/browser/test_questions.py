"""The control through which every skill and special asks its question."""

from playwright.sync_api import expect

SET_UP = """
from buttonmen import Surrender
from tests.support.games import duel, lay_out, move
ann, bob = Player.objects.named("Ann"), Player.objects.named("Bob")
duel(ann, bob, ("Tex", "(20,20)"))
move(duel(ann, bob, ("(1) (8) (10) (12) (20) S(6)", "(20,20)")), 0, Surrender())
lay_out(ann, bob, "R(4):1 R(4):2 (10):1 (12):2 R(20):3", "(6):3 (20):20")
"""


def test_questions_before_the_roll_and_on_a_turn(serve, person):
    site = serve()
    ann, _ = person("Ann", site).sign_up(), person("Bob", site).sign_up()
    site.manage("shell", "--command", SET_UP)
    page = ann.page

    def answer(picks, button, told):
        for pick in picks:
            page.locator(".question input").nth(pick).check()
        assert not ann.scrolls_sideways()
        ann.press(button)
        expect(page.locator(".ringside .log")).to_contain_text(told)

    page.goto(f"{site.url}/games/1/")
    answer([0, 2, 3, 6, 7], "Play", "Ann made a secret choice")
    page.goto(f"{site.url}/games/2/")
    answer([4], "Swap out", "swapped out (20) for (6)")
    page.goto(f"{site.url}/games/3/")
    page.get_by_text("Use Gamer…").click()
    answer([0, 2], "Reroll", "Ann took a free reroll")
