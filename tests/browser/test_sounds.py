"""The table's sounds and vibration, heard by listening in on the browser's own audio."""

from playwright.sync_api import expect

# Each sound is told by the pitch that it ends on. The real functions still run.
LISTEN = """
window.heard = [];
const ramp = AudioParam.prototype.exponentialRampToValueAtTime;
AudioParam.prototype.exponentialRampToValueAtTime = function (value, time) {
  const name = { 90: "capture", 500: "click", 660: "turn" }[value];
  if (name) heard.push(name);
  return ramp.call(this, value, time);
};
const vibrate = navigator.vibrate.bind(navigator);
navigator.vibrate = (length) => heard.push("vibration") && vibrate(length);
"""
ROLL = ["click"] * 5

SET_UP = """
from tests.support.games import lay_out
ann, bob = Player.objects.named("Ann"), Player.objects.named("Bob")
row = " ".join(["(1):1"] * 5)
lay_out(ann, bob, row, row)
"""


def heard(person):
    return person.page.evaluate("heard.splice(0)")


def redraw(person):
    person.page.evaluate("""() => new Promise((done) => {
      document.addEventListener("htmx:afterSettle", () => done(), { once: true });
      htmx.trigger("#live", "stale");
    })""")


def test_each_sound_plays_once_and_can_be_switched_off(site, person):
    ann, bob = (person(name, site).sign_up_unseen() for name in ("Ann", "Bob"))
    site.run(SET_UP)
    for each in (ann, bob):
        each.context.add_init_script(LISTEN)
        each.page.on("console", lambda message, each=each: each.problems.append(message.text))
        each.page.goto(f"{site.url}/games/1/")
        each.page.get_by_text("Sound and vibration").click()

    bob.sees(ann.take_turn())
    assert heard(ann) == ["capture", *ROLL]
    assert heard(bob) == ["capture", *ROLL, "turn", "vibration"]
    redraw(bob)
    assert heard(bob) == []

    bob.page.get_by_label("Rolls").uncheck()
    bob.page.get_by_label("Vibrate on your turn").uncheck()
    bob.page.reload()
    bob.page.get_by_text("Sound and vibration").click()
    expect(bob.page.get_by_label("Rolls")).not_to_be_checked()
    redraw(bob)
    assert heard(bob) == []

    ann.sees(bob.take_turn())
    bob.sees(ann.take_turn())
    assert heard(bob) == ["capture", "capture", "turn"]

    bob.page.get_by_label("Captures").uncheck()
    bob.page.get_by_label("Your turn", exact=True).uncheck()
    ann.sees(bob.take_turn())
    bob.sees(ann.take_turn())
    assert heard(bob) == []
