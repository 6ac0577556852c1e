"""A player who uses the site through Playwright, by what the page shows."""

import re
from contextlib import closing
from itertools import combinations

from playwright.sync_api import expect

from tests.support.http_visitor import Visitor
from tests.support.players import PASSWORD

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}


class Person:
    """One player's browser, with methods to sign up, challenge and take turns."""

    def __init__(self, name, context, site):
        self.name, self.context, self.site = name, context, site
        self.email = f"{name.lower()}@example.com"
        self.problems = []
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", self._note_policy_violation)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=re.compile(re.escape(name))).first.click()

    def sign_up(self):
        self.page.goto(self.site.url)
        self.follow("Sign up")
        self.page.get_by_label("Name").fill(self.name)
        self.page.get_by_label("Email").fill(self.email)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.press("Sign up")
        expect(self.page.get_by_role("heading", name="Your games")).to_be_visible()
        return self

    def sign_up_unseen(self):
        """Sign up by plain HTTP and give the browser the cookies. It still shows no page."""
        with closing(Visitor(self.site, self.name).http) as http:
            self.set_cookies(http.cookies)
        return self

    def set_cookies(self, cookies):
        url = self.site.url
        self.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies.items()])

    def pick_button(self, label, name):
        picker = self.page.get_by_label(label)
        picker.wait_for()
        self.page.wait_for_load_state()  # by then a script, if any run, has replaced the select
        if picker.get_attribute("aria-autocomplete"):
            picker.fill(name)
            picker.press("Enter")
            expect(picker.locator("xpath=../../label/input")).to_have_value("")  # it is answered
            expect(picker).to_have_value(name)
        else:
            self.page.locator(f"[name={picker.get_attribute('name')}_text]").fill(name)

    def challenge(self, opponent, own="Avis", theirs=None):
        self.page.goto(f"{self.site.url}/games/new/")
        self.page.get_by_label("Opponent").fill(opponent)
        self.pick_button("Your button", own)
        if theirs:
            self.pick_button("Their button", theirs)
        self.press("Create game")
        self.page.wait_for_url(re.compile(r"/games/\d+/"))
        return self.page.url

    @property
    def headline(self):
        return self.page.locator("#headline")

    @property
    def stamp(self):
        return int(self.page.locator("[data-stamp]").get_attribute("data-stamp"))

    def sees(self, stamp, timeout=20_000):
        """Wait until the page shows this stamp."""
        shown = self.page.locator("[data-stamp]")
        expect(shown).to_have_attribute("data-stamp", str(stamp), timeout=timeout)

    @property
    def must_act(self):
        return self.page.locator("#move").count() == 1

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def take_turn(self, by_keys=False):
        """Make any legal move with plain dice, and return the stamp that it leads to.

        Keys take less work than the mouse, which waits for each control to be still and uncovered.
        """
        after = self.stamp + 1
        if self.page.get_by_role("button", name="Choose sizes").count():
            picks, action = [self.page.get_by_role("radio", name="8", exact=True)], "Choose sizes"
        else:
            picks = self._find_attack() or []
            action = "Attack" if picks else "Pass"
        if by_keys:
            for pick in picks:
                pick.press("Space")
            self.page.get_by_role("button", name=action, exact=True).press("Enter")
        else:
            for pick in picks:
                pick.check()
            self.press(action)
        self.sees(after)
        return after

    def _find_attack(self):
        own, targets = self._dice("attackers"), self._dice("targets")
        for count in range(len(own), 0, -1):
            for group in combinations(own, count):
                total = sum(value for value, _ in group)
                for value, target in targets:
                    if total == value or (count == 1 and total > value):
                        return [*(die for _, die in group), target]
        return None

    def _dice(self, name):
        dice = self.page.locator(f"[name={name}]")
        values = dice.evaluate_all("dice => dice.map(die => die.parentNode.textContent)")
        return [(int(re.search(r"\d+", v)[0]), dice.nth(at)) for at, v in enumerate(values)]
