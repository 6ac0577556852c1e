"""A phone's mishaps: a second tap, a stalled request, an ended session, a typing error, big text.

The page's clock is stopped wherever time matters, so that a slow machine changes nothing.
"""

import time

from playwright.sync_api import expect

from tests.support.players import PASSWORD

SHORT_PHONE = {"width": 390, "height": 560}

SET_UP = """
from datetime import timedelta
from django.utils import timezone
from accounts.actions import create_player
from games.chat.actions import send_message
from tests.support.games_by_format import seated
from tests.support.games import *
ann = Player.objects.named("Ann")
bob, cy, di, ed = (create_player(n, f"{n}@example.com", "x") for n in ("Bob", "Cy", "Di", "Ed"))
won = lay_out(ann, bob, "(20):9", "(4):1")
last_round = replace(position(won), wins=(2, 0))
Game.objects.filter(pk=1).update(stored_position=storage.dump(last_round))
for _ in range(2):
    lay_out(ann, bob, "(8):3 F(6):4", "(6):5 (4):2 (20):19")
Game.objects.filter(pk=3).update(is_private=True, rated=False, move_time=timedelta(days=3))
Seat.objects.filter(game=3, number=0).update(deadline=timezone.now() + timedelta(hours=71))
send_message(2, bob, "Hello", to_team=False, after=0)
brawl = play(seated([ann, bob, cy, di, ed], "fifth-wheel"), until=at_attack)
set_dice(brawl, ["(6):4 (4):2", "(6):5", "(6):4 (8):8", "(8):6", ""], 0, (2, 1), {4: "(4):1"})
challenge(bob, ann, ("Avis", None))
lay_out(ann, bob, "(8):3", "(6):5 (4):2")
"""

IS_ON_TOP = """element => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const points = [0.1, 0.5, 0.9].map((part) => [x + part * width, y + part * height]);
  const top = (point) => document.elementsFromPoint(...point).find((e) => !e.matches(".tap-cover"));
  return points.every((point) => element.contains(top(point)));
}"""

# A control comes to lie under the whole screen, so that the test does not depend on the layout.
SPREAD = """control => Object.assign(control.style,
  { position: "fixed", inset: 0, width: "100%", height: "100%", zIndex: 3 })"""


def test_mishaps_on_a_phone(site, person):
    """They share one set of games, and go in this order."""
    ann = person("Ann", site, viewport=SHORT_PHONE).sign_up_unseen()
    site.run(SET_UP)
    big_text_fits(ann)
    the_summary_line_tells_all(ann)
    the_whole_list_can_be_reached(ann)
    a_mistyped_button_stops_the_form(ann)
    a_failure_and_the_chat_leave_the_buttons_clear(ann)
    by_touch = person("Ann", site, has_touch=True, storage_state=ann.context.storage_state())
    by_touch.page.clock.install(time=time.time())
    by_touch.page.clock.pause_at(time.time() + 3600)
    a_second_tap_does_nothing(by_touch)
    an_error_leaves_its_button_in_line(ann)
    a_stalled_move_can_be_sent_again(by_touch)
    a_stalled_move_that_arrives_is_not_called_refused(by_touch)
    a_tap_that_is_tried_again_works(by_touch)
    scriptless = {"java_script_enabled": False, "storage_state": ann.context.storage_state()}
    with_no_script_new_buttons_wait(person("Ann", site, **scriptless))
    an_ended_session_is_called_so(ann)


def visit(player, path):
    player.page.goto(player.site.url + path)
    return player.page


def middle(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def big_text_fits(ann):
    for path in ("/", "/games/open/", "/games/2/", "/games/5/", "/games/new/", "/tournaments/"):
        visit(ann, path).evaluate("document.documentElement.style.fontSize = '200%'")
        assert not ann.scrolls_sideways(), path


def an_error_leaves_its_button_in_line(ann):
    page = visit(ann, "/stats/players/Ann/")
    page.locator("[name=versus]").fill("Nobody")
    ann.press("Compare")
    expect(page.locator(".stat-filters .errorlist")).to_be_in_viewport()
    box, button = (page.locator(f".stat-filters {each}") for each in ("input", "button"))
    assert abs(box.bounding_box()["y"] - button.bounding_box()["y"]) < 2


def the_summary_line_tells_all(ann):
    page = visit(ann, "/games/3/")
    said = page.locator("#picked")
    page.check("#attacker-0")
    expect(said).to_have_text("Your 3 can take their 2, or take their 5 with Fire help.")
    page.check("#target-0")
    expect(said).to_have_text("Your 3 against their 5: Power or Skill, with 2 of Fire help.")
    page.get_by_text("Help from Fire dice").click()
    page.get_by_role("radio", name="3").check()
    expect(said).to_contain_text("with 2 of Fire help, but your Fire dice are set to give 1.")
    page.check("#target-1")
    expect(said).to_have_text("Your 3 against their 2: Power, turning your Fire 4 down to 3.")

    visit(ann, "/games/4/")
    page.check("#attacker-1")
    expect(said).to_have_text("Your 2 can be rerolled.")
    page.uncheck("#attacker-1")
    page.check("#attacker-0")
    page.check("[id='target-2:0']")
    expect(said).to_have_text("Your 4 against your partner's 4: Tag.")
    expect(page.locator(".turn :enabled")).to_have_text(["Tag in", "Reroll", "Pass"])
    page.keyboard.press("Enter")
    expect(page.locator(".ringside .log")).to_contain_text("Ann tagged in for Cy")


def the_whole_list_can_be_reached(ann):
    page = visit(ann, "/games/5/")
    page.get_by_role("combobox").fill("soldiers")
    last = page.get_by_role("option").last
    last.scroll_into_view_if_needed()
    assert last.evaluate(IS_ON_TOP)


def a_mistyped_button_stops_the_form(ann):
    page = visit(ann, "/games/new/?opponent=Cy")
    ann.pick_button("Your button", "Avis")
    ann.pick_button("Their button", "Iago")
    theirs = page.get_by_role("combobox", name="Their button")
    theirs.fill("Hamerr")
    ann.press("Create game")
    expect(page.get_by_role("alert")).to_contain_text("No button on offer matches “Hamerr”.")
    ann.press("Create game")
    expect(theirs).to_be_focused()
    expect(theirs).to_have_value("Hamerr")
    theirs.fill("Hammer")
    theirs.press("Enter")
    ann.press("Create game")
    page.wait_for_url("**/games/7/")
    expect(page.locator(".corner.far")).to_contain_text("Hammer")


def a_failure_and_the_chat_leave_the_buttons_clear(ann):
    page = visit(ann, "/games/2/")
    page.check("#attacker-0")
    page.check("#target-1")
    page.evaluate("addEventListener('htmx:configRequest', ({ detail }) => detail.timeout /= 100)")
    held = []
    page.route("**/games/2/", lambda route: held.append(route), times=1)
    ann.press("Attack")
    failure = page.get_by_role("alert").filter(has_text="the site did not answer")
    expect(failure).to_be_visible()
    held[0].abort()
    page.evaluate("scrollTo(0, 0)")
    for shown in (failure, page.locator("[value=attack]"), page.locator("#chat-call")):
        assert shown.evaluate(IS_ON_TOP)


def a_second_tap_does_nothing(ann):
    page = visit(ann, "/games/1/")
    page.tap("#attacker-0")
    page.tap("#target-0")
    spot = middle(page.locator("[value=attack]"))
    page.touchscreen.tap(*spot)
    expect(ann.headline).to_have_text("You win")
    page.locator("#rematch").evaluate(SPREAD)
    page.evaluate("addEventListener('click', (e) => window.pressed ||= e.target.closest('button'))")
    page.touchscreen.tap(5, 5)  # a finger that was already on its way
    page.touchscreen.tap(*spot)
    assert not page.evaluate("Boolean(window.pressed)")

    # Meant, it works. Its own second tap falls on another page.
    page.clock.run_for(1000)
    page.touchscreen.tap(*spot)
    page.wait_for_url("**/games/8/")
    page.get_by_role("button", name="Withdraw").evaluate(SPREAD)
    page.evaluate("addEventListener('click', (e) => window.pressed ||= e.target.closest('button'))")
    page.touchscreen.tap(*spot)
    assert not page.evaluate("Boolean(window.pressed)")
    page.keyboard.press("Tab")  # keys never wait
    page.get_by_role("button", name="Withdraw").press("Enter")
    expect(page.get_by_role("button", name="Withdraw")).to_have_count(0)


def a_stalled_move_can_be_sent_again(ann):
    page = visit(ann, "/games/2/")
    page.clock.run_for(1000)
    page.tap("#attacker-0")
    page.tap("#target-1")
    before, held = ann.stamp, []
    page.route("**/games/2/", lambda route: held.append(route), times=1)
    with page.expect_request("**/games/2/"):
        page.tap("[value=attack]")
    page.clock.run_for(2500)
    expect(page.get_by_text("Still waiting for the site")).to_be_visible()
    page.tap("[value=attack]")
    ann.sees(before + 1)
    expect(page.locator(".toast:visible")).to_have_count(0)
    held[0].abort()


def a_stalled_move_that_arrives_is_not_called_refused(ann):
    page = visit(ann, "/games/6/")
    page.clock.run_for(1000)
    page.tap("#attacker-0")
    page.tap("#target-1")
    before, held = ann.stamp, []
    page.route("**/games/6/", lambda r: held.append(r) if r.request.post_data else r.continue_())
    for _ in range(2):
        with page.expect_request("**/games/6/"):
            page.tap("[value=attack]")
        page.clock.run_for(2500)
    first, second = held
    assert page.request.fetch(first.request).ok
    second.continue_()
    ann.sees(before + 1)
    expect(page.locator(".toast:visible, .mat .notice")).to_have_count(0)


def a_tap_that_is_tried_again_works(ann):
    page = visit(ann, "/games/3/")
    page.clock.run_for(1000)
    spot, die = middle(page.locator("#headline")), page.locator("#attacker-0")
    page.touchscreen.tap(*spot)
    die.evaluate(SPREAD)
    for pause, is_picked in [(500, False), (300, False), (500, True)]:
        page.clock.run_for(pause)
        page.touchscreen.tap(*spot)
        assert die.is_checked() == is_picked, pause


def with_no_script_new_buttons_wait(ann):
    """The page's animations are the only clock here, so they are stopped, and then let run."""
    devtools = ann.context.new_cdp_session(ann.page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    button = visit(ann, "/games/3/").locator("[value=attack]")
    expect(button).to_have_css("pointer-events", "none")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    expect(button).to_have_css("pointer-events", "auto")


def an_ended_session_is_called_so(ann):
    form, toast = visit(ann, "/games/new/"), "You have been signed out. Sign in again to go on."
    ann.open_tab()
    page = visit(ann, "/games/3/")
    ann.context.clear_cookies(name="sessionid")
    form.get_by_role("combobox", name="Your button").fill("Avis")  # the search is refused
    expect(form.locator(".toast:visible")).to_have_text(toast)
    expect(form.locator("[type=password]")).to_have_count(0)

    # Only the socket has been refused so far.
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(".toast:visible")).to_have_text(toast)
    page.check("#attacker-0")
    page.check("#target-1")
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        ann.press("Attack")
    expect(page.locator(".toast:visible")).to_have_text(toast)
    ann.follow("Sign in again")
    page.locator("[name=login]").fill("Ann")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(ann.headline).to_have_text("Your turn")
