import pytest
from playwright.sync_api import expect


@pytest.fixture
def pair(site, person):
    return person("Ann", site).sign_up_unseen(), person("Bob", site).sign_up_unseen()


def sit_down(ann, bob, buttons=("Avis", "Hammer")):
    """Start a duel between buttons, given by name or by recipe, and show it to both."""
    ann.site.run(f"""
from tests.support.games import duel
duel(Player.objects.named("Ann"), Player.objects.named("Bob"), {buttons!r})""")
    for each in (ann, bob):
        each.page.goto(f"{each.site.url}/games/1/")


def challenge_and_accept(ann, bob, buttons=("Avis", "Hammer")):
    bob.page.goto(ann.challenge("Bob", *buttons))
    bob.press("Accept")
    bob.sees(1)


def test_the_other_players_choice_leaves_a_half_made_one_alone(pair):
    ann, bob = pair
    sit_down(ann, bob)
    size = ann.page.get_by_role("radio", name="13")
    size.check()
    ann.sees(bob.take_turn())
    expect(size).to_be_checked()
    ann.press("Choose sizes")
    expect(bob.page.get_by_role("group", name="Ann").get_by_text("d13")).to_be_visible()


def test_a_table_catches_up_after_a_lost_connection(serve, person):
    site = serve()
    ann, bob = (person(name, site).sign_up_unseen() for name in ("Ann", "Bob"))
    challenge_and_accept(ann, bob)
    ann.sees(1)
    ann.context.set_offline(True)
    site.stop()
    expect(ann.page.get_by_text("Connection lost")).to_be_visible()
    site.start()
    stamp = bob.take_turn()
    assert ann.stamp < stamp

    ann.context.set_offline(False)

    ann.sees(stamp, timeout=40_000)
    expect(ann.page.get_by_text("Connection lost")).to_be_hidden()


def test_a_refused_attack_says_why_and_can_be_put_right(pair):
    ann, bob = pair
    sit_down(ann, bob, ("(1) (1) (1)", "(1,1)"))
    for die in ("#attacker-0", "#attacker-1", "#attacker-2", "#target-0"):
        ann.page.check(die)
    ann.press("Attack")
    expect(ann.page.get_by_text("1 + 1 + 1 is 3, but that die shows 2.")).to_be_visible()
    ann.page.uncheck("#attacker-2")
    ann.press("Attack")
    expect(bob.page.locator(".log")).to_contain_text("Ann took a twin d1+d1 showing 2")


def test_focus_takes_the_initiative_and_surrender_gives_up_the_round(pair):
    ann, bob = pair
    sit_down(ann, bob, ("Mf(30) Mg(4)", "(1,1)"))
    ann.page.get_by_role("combobox", name="Set the Maximum Focus d30").select_option("1")
    ann.press("Turn down")
    expect(ann.page.get_by_role("checkbox", name="Focus d30 showing 1, dizzy")).to_be_disabled()
    ann.page.get_by_text("Surrender…").click()
    ann.press("Surrender the round")
    card = bob.page.get_by_role("region", name="Result")
    expect(card).to_contain_text("You won round 1 They surrendered.")
    bob.press("Next round")
    expect(card).to_be_hidden()
    expect(bob.headline).to_be_focused()


def test_a_whole_game_is_played_without_javascript(site, person):
    ann, bob = (person(name, site, java_script_enabled=False).sign_up() for name in ("Ann", "Bob"))
    site.run("""
for name, recipe in [("Swinger", "M(1) M(X)"), ("Pair", "M(2) M(3)")]:
    Button.objects.create(set=ButtonSet.objects.first(), name=name, recipe=recipe)""")
    challenge_and_accept(ann, bob, ("Swinger", "Pair"))
    ann.page.reload()
    while ann.headline.text_content() != "You win":
        mover, other = (ann, bob) if ann.must_act else (bob, ann)
        mover.take_turn(by_keys=mover is bob)
        other.page.reload()
    expect(bob.page.locator(".round-card")).to_contain_text("Rounds: you 0, them 3.")


def test_a_whole_game_is_played_by_keyboard_and_heard(pair):
    ann, bob = pair
    sit_down(ann, bob, ("M(1) M(X)", "M(2)"))
    ann.sees(1)
    ann.press("Show full scores and the lead in sides")
    expect(ann.page.locator("#sides-advice")).to_be_visible()
    keys = ann.page.keyboard

    def tab_to(role, name):
        control = ann.page.get_by_role(role, name=name).first
        for _ in range(25):
            keys.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return
        pytest.fail(f"Tab does not reach {name}")

    tab_to("radio", "4")
    keys.press("ArrowRight")
    expect(ann.page.locator("#sides-advice")).to_contain_text("6 sides to Bob's 2")
    keys.press("Enter")
    ann.sees(2)
    for round in (1, 2, 3):
        expect(ann.headline).to_be_focused()
        keys.press("Shift+Tab")
        expect(ann.page.get_by_role("checkbox", name="Maximum d2 showing 2")).to_be_focused()
        keys.press("Space")
        tab_to("checkbox", "Maximum d5 showing 5")
        keys.press("Space")
        keys.press("Enter")
        expect(bob.page.locator("#announcer")).to_contain_text(f"Ann won round {round}")
        ann.sees(2 + round)
    expect(ann.headline).to_have_text("You win")
