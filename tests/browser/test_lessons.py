"""A visitor takes lessons on a small phone: by tap, by keyboard and without JavaScript."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from learning.lessons.catalogue import all_lessons
from tests.support.accessibility import faults_of
from tests.support.lessons import answers

PHONE = {"width": 390, "height": 660}
# Those with the most controls: sizes, scores, and dice to turn down or bring in.
TALLEST = ["swing", "scoring", "turbo", "fire", "reserve"]


def test_taking_lessons(site, person, new_context):
    visitor = person("", site)
    page = visitor.page
    page.set_viewport_size(PHONE)
    text = page.locator("#lesson-text")

    page.goto(f"{site.url}/learn/")
    page.get_by_role("link", name="Start: Power attacks").click()
    page.check("#attacker-1")
    page.check("#target-0")
    page.get_by_role("button", name="Attack").click()
    expect(page.locator(".controls .notice")).to_contain_text("Your die shows 2")
    assert faults_of(visitor) == []

    for key in ("2", "1"):
        page.keyboard.press(key)
    expect(page.locator("#picked")).to_have_text("Your 6 against their 4: Power.")
    page.keyboard.press("Enter")
    expect(text).to_contain_text("That is a Power attack.")
    expect(page.get_by_role("link", name="Next step")).to_be_focused()
    assert faults_of(visitor) == []
    page.keyboard.press("Enter")
    expect(page.get_by_text("Step 2 of 3")).to_be_visible()
    page.go_back()
    expect(text).to_contain_text("That is a Power attack.")

    for lesson in map(all_lessons().get, TALLEST):
        step, url = lesson.steps[-1], site.url + lesson.step_url(len(lesson.steps))
        accepted, missed = answers(step)
        for form in ({}, accepted[0], *(form for form, _ in missed[:1])):
            page.goto(f"{url}?{urlencode({'seat': 0, 'version': step.version, **form}, True)}")
            box = page.locator("#move").bounding_box()
            assert page.evaluate("scrollY") + box["y"] + box["height"] <= PHONE["height"], page.url

    plain = new_context(java_script_enabled=False, viewport=PHONE).new_page()
    plain.goto(f"{site.url}/learn/lessons/turbo/2/")
    plain.check("#attacker-0")
    plain.check("#target-0")
    plain.get_by_role("button", name="Attack").click()
    plain.check("[name=turbo-0][value='20']")
    plain.get_by_role("button", name="Attack").click()
    expect(plain.get_by_text("Lesson complete")).to_be_visible()
    plain.get_by_role("link", name="All lessons").click()
    expect(plain.get_by_role("link", name="Turbo")).to_contain_text("Done")
