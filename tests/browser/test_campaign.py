"""A visitor plays the campaign on a phone: by keyboard, to a victory, and without JavaScript."""

from playwright.sync_api import expect

from tests.support.accessibility import faults_of
from tests.support.campaign import OPPONENTS

WIN_THE_FIRST_FACTION = """
from tests.support.campaign import OPPONENTS, win
from learning.campaign.progress import Progress
guest = Player.objects.get(is_guest=True)
while (opponent := Progress(guest).next.opponent) != OPPONENTS[5]:
    game = win(guest, opponent)
print(game.get_absolute_url())
"""


def test_playing_the_campaign(site, person, new_context):
    visitor = person("", site)
    page = visitor.page

    page.goto(f"{site.url}/learn/campaign/")
    page.get_by_role("button", name=f"Fight {OPPONENTS[0].name}").press("Enter")
    expect(visitor.headline).to_have_text("Your turn")
    page.get_by_text("Resign…").click()
    visitor.press("Resign the game")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    assert faults_of(visitor) == []

    won = site.run(WIN_THE_FIRST_FACTION).split()[-1]
    for path in ("/learn/campaign/", won):
        page.goto(site.url + path)
        assert faults_of(visitor) == []
    expect(page.get_by_text("The Core is yours")).to_be_visible()

    plain = new_context(java_script_enabled=False, storage_state=visitor.context.storage_state())
    page = plain.new_page()
    page.goto(site.url + won)
    page.get_by_role("button", name=f"Fight {OPPONENTS[5].name}").press("Enter")
    expect(page.get_by_role("heading", name=OPPONENTS[5].name, exact=True)).to_be_visible()
