"""The control through which every skill and special asks its question, and the capture skills."""

import pytest
from playwright.sync_api import expect

PLAYERS = """
from buttonmen import Surrender, storage
from tests.support.games import duel, lay_out, move
ann, bob = Player.objects.named("Ann"), Player.objects.named("Bob")
"""

QUESTIONS = """
from tests.buttonmen.specials.test_craps import with_craps_dice
from tests.support.notation import attack, table
duel(ann, bob, ("Tex", "(20,20)"))
move(duel(ann, bob, ("(1) (8) (10) (12) (20) S(6)", "(20,20)")), 0, Surrender())
lay_out(ann, bob, "R(4):1 R(4):2 (10):1 (12):2 R(20):3", "(6):3 (20):20")
lay_out(ann, bob, "O(12):5 (4):1", "(6):3 (20):20")
duel(ann, bob, ("Crypto", "(20,20)"))
trip = with_craps_dice(table("(6,6):12 (6,6):9", "t(8):1 (4):1", to_act=(1,)), 0)
trip.play(attack(0, on=0, kind="Trip"), rolls=[7, 3, 4])
game = lay_out(ann, bob, "(4):1", "(4):1")
Game.objects.filter(pk=game.pk).update(stored_position=storage.dump(trip.position))
"""

# Ann's dice, Bob's, how many of each she picks from the left, and what the log then says.
CAPTURES = [
    ("(6):5", "=(4):4", 1, 1, "Rebound"),
    ("(6):5", "_(4):1", 1, 1, "failed to dodge"),
    ("$(6):5", "(4):4", 1, 1, "Ann stole"),
    ("Y(6):5", "(4):2 (4):3", 1, 2, "Hoskins attack"),
    ("Z(6):1", "(4):4", 1, 1, "Sleep attack"),
    (":(6):5 :(6):2", "(4):3 (4):1", 2, 2, "Pai Gow attack"),
]


@pytest.fixture
def ann(site, person):
    ann, _ = person("Ann", site).sign_up_unseen(), person("Bob", site).sign_up_unseen()
    return ann


def test_questions_before_the_roll_on_a_turn_and_after_one(site, ann):
    site.run(PLAYERS + QUESTIONS)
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
    page.goto(f"{site.url}/games/4/")
    page.check("#attacker-0")
    page.check("#target-0")
    ann.press("Attack")
    expect(page.get_by_text("before your turn ends")).to_be_visible()
    answer([], "Raise", "Ann added 3 to a die")
    page.goto(f"{site.url}/games/5/")
    answer([0], "Choose", "Ann chose an extra (1)")
    page.goto(f"{site.url}/games/6/")
    answer([9], "Choose", "The Trip failed, 7 against 12")


def test_each_capture_skill_can_be_played(site, ann):
    rows = [(f"{own} (20):19", f"{theirs} (20):20") for own, theirs, *_ in CAPTURES]
    site.run(f"{PLAYERS}for own, theirs in {rows}: lay_out(ann, bob, own, theirs)")
    for number, (_, _, attackers, targets, told) in enumerate(CAPTURES, 1):
        ann.page.goto(f"{site.url}/games/{number}/")
        for kind, count in (("attacker", attackers), ("target", targets)):
            for place in range(count):
                ann.page.locator(f"#{kind}-{place}").press("Space")
        ann.press("Attack")
        if attackers > 1:  # the pairing is suggested, and then confirmed
            expect(ann.page.get_by_text("Die 1, the")).to_be_visible()
            ann.press("Attack")
        expect(ann.page.locator(".ringside .log")).to_contain_text(told)
