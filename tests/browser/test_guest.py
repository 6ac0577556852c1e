"""A newcomer goes from the front page to a first capture, and then signs up."""

from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.players import PASSWORD

RECORD_REDRAWS = """() => {
  window.shownAt = {};
  const stamp = () => document.querySelector("[data-stamp]").dataset.stamp;
  const record = () => (shownAt[stamp()] ??= performance.now());
  new MutationObserver(record).observe(document.getElementById("live"), { childList: true });
}"""


def attack(newcomer):
    for die in newcomer._find_attack():
        die.check()
    newcomer.press("Attack")


def test_from_the_front_page_to_a_capture_and_an_account(site, person):
    plain = person("Cy", site, java_script_enabled=False)
    plain.page.goto(site.url)
    plain.press("Play now")
    attack(plain)
    assert plain.stamp > 1

    dot = person("Dot", site, motion=True)
    dot.page.goto(site.url)
    dot.page.get_by_role("button", name="Play now").press("Enter")
    dot.sees(1)
    table = dot.page.url
    dot.page.evaluate(RECORD_REDRAWS)
    attack(dot)
    dot.sees(3)  # the computer's reply, by the guest's socket
    shown_at = dot.page.evaluate("shownAt")
    assert shown_at["3"] - shown_at["2"] > 1500, "the reply hid the player's own move"

    for path in ("/", "/accounts/guest/", "/accounts/login/", "/workshop/"):
        dot.page.goto(site.url + path)
        assert faults_of(dot) == [], path
    expect(dot.page.get_by_text("That needs an account.")).to_be_visible()
    for label, typed in {"Name": dot.name, "Email": dot.email, "Password": PASSWORD}.items():
        dot.page.get_by_label(label).fill(typed)
    dot.press("Sign up")
    expect(dot.page).to_have_url(f"{site.url}/workshop/")
    dot.page.goto(table)
    assert dot.must_act
