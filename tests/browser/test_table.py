import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect


@pytest.fixture
def site(serve):
    return serve()


def sit_down(ann, bob, buttons=("Avis", "Hammer")):
    bob.page.goto(ann.challenge("Bob", *buttons))
    bob.press("Accept")
    bob.sees(1)


@pytest.fixture
def pair(site, person):
    return person("Ann", site).sign_up(), person("Bob", site).sign_up()


def make_buttons(site, **recipes):
    script = f"""
for name, recipe in {recipes!r}.items():
    Button.objects.create(set=ButtonSet.objects.first(), name=name, recipe=recipe)"""
    site.manage("shell", "--command", script)


def test_the_other_players_choice_leaves_a_half_made_one_alone(pair):
    ann, bob = pair
    sit_down(ann, bob)
    size = ann.page.get_by_role("radio", name="13")
    size.check()
    ann.sees(bob.take_turn())
    expect(size).to_be_checked()
    ann.press("Choose sizes")
    expect(bob.page.get_by_role("group", name="Ann").get_by_text("d13")).to_be_visible()


def test_a_table_catches_up_after_a_lost_connection(site, pair):
    ann, bob = pair
    sit_down(ann, bob)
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


def test_a_refused_attack_says_why_and_can_be_put_right(site, pair):
    ann, bob = pair
    make_buttons(site, Ones="(1) (1) (1)", Pair="(1,1)")
    sit_down(ann, bob, ("Ones", "Pair"))
    for die in ("#attacker-0", "#attacker-1", "#attacker-2", "#target-0"):
        ann.page.check(die)
    ann.press("Attack")
    expect(ann.page.get_by_text("1 + 1 + 1 is 3, but that die shows 2.")).to_be_visible()
    ann.page.uncheck("#attacker-2")
    ann.press("Attack")
    expect(bob.page.locator(".latest")).to_contain_text("Ann took a twin d1+d1 showing 2")


def test_focus_takes_the_initiative_and_surrender_gives_up_the_round(site, pair):
    ann, bob = pair
    make_buttons(site, Sharp="f(30) g(4)", Pair="(1,1)")
    sit_down(ann, bob, ("Sharp", "Pair"))
    while bob.headline.text_content() != "Waiting for Ann" or "Ann won" in bob.page.content():
        sit_down(ann, bob, ("Sharp", "Pair"))  # the d30 rolled too low to need turning down
    ann.page.get_by_role("radio", name="1", exact=True).check()
    ann.press("Turn down")
    expect(ann.page.get_by_role("checkbox", name="Focus d30 showing 1, dizzy")).to_be_disabled()
    ann.page.get_by_text("Surrender…").click()
    ann.press("Surrender the round")
    expect(bob.page.locator(".latest")).to_contain_text("Ann surrendered the round. Bob won round")


def test_the_table_works_without_javascript(site, person):
    ann, bob = (person(name, site, java_script_enabled=False).sign_up() for name in ("Ann", "Bob"))
    sit_down(ann, bob)
    for _ in range(4):
        for each in (ann, bob):
            each.page.reload()
        (ann if ann.must_act else bob).take_turn()
    ann.page.reload()
    expect(ann.page.locator(".log")).to_contain_text("took a d")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_pages_fit_a_phone_and_pass_axe(site, person, theme):
    make_buttons(site, Wide="fgps(20,20) (X,X) (10/20) (4) (4) (6) (8) (10) (12) (20) p(2)")
    ann, bob = person("W" * 25, site, color_scheme=theme), person("Bob", site).sign_up()

    def check(path=None):
        if path:
            ann.page.goto(site.url + path)
        assert not ann.scrolls_sideways(), ann.page.url
        found = Axe().run(ann.page)
        assert found.violations_count == 0, found.generate_report()

    check("/")
    ann.sign_up()
    sit_down(ann, bob, ("Wide", "Hammer"))
    ann.sees(1)
    check()
    bob.take_turn()
    ann.sees(2)
    ann.page.get_by_role("group", name="(10/20)").get_by_role("radio").first.check()
    ann.take_turn()
    check()
    for path in ("/", "/games/new/", "/games/1/log/", "/stats/"):
        check(path)
