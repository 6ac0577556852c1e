"""Staff import a spreadsheet and then a zip of art, on a phone."""

from playwright.sync_api import expect

from tests.games.web.importing.test_art_uploads import picture, zipped
from tests.support.accessibility import faults_of

TABLE = b"Name,Set,Recipe\nNed,Our Club,4 6 X\nKip,Rivals,8 8\nMo,Visitors,6 6\nOops,Rivals,(4\n"
MAKE_STAFF = "Player.objects.filter(username='Dee').update(is_staff=True, is_superuser=True)"


def test_staff_import_one_set_and_then_its_art(site, person):
    dee = person("Dee", site).sign_up_unseen()
    site.run(MAKE_STAFF)
    page = dee.page

    def choose(label, name, contents):
        page.get_by_label(label).set_input_files({"name": name, "mimeType": "", "buffer": contents})

    page.goto(f"{site.url}/sets/")
    dee.follow("Import")
    choose("Spreadsheet or list", "club.csv", TABLE)
    dee.press("See what would change")
    page.get_by_label("All 3 sets").uncheck()
    page.get_by_label("Our Club").check()
    dee.follow("New 3")
    expect(page.locator("#rows")).to_contain_text("Kip")  # and what is ticked stays so
    assert faults_of(dee) == []
    page.get_by_label("Leave out the bad row").check()
    dee.press("Confirm import")
    expect(page.locator(".lede")).to_contain_text("added 1 button. You left out 2 sets.")

    dee.follow("Add art and text")
    choose("Zip", "art.zip", zipped({"Art/NED.PNG": picture(), "Art/ned.txt": "Never late."}))
    page.get_by_label("I have the right").check()
    dee.press("See what matches")
    expect(page.get_by_alt_text("The uploaded picture")).to_be_visible()
    assert faults_of(dee) == []
    dee.press("Confirm import")
    expect(page.locator(".lede")).to_contain_text("added 2 pictures or texts")

    with page.expect_response("**/badges/**") as on_badge:
        page.goto(f"{site.url}/buttons/ned/")
    assert on_badge.value.headers["content-type"] == "image/webp"
    expect(page.get_by_text("Never late.")).to_be_visible()
