from playwright.sync_api import expect

from tests.support.accessibility import faults_of

SET_UP = """
from accounts.actions import create_player
from games.models import Game
from tests.support.games import button, duel, play
ann, bob = (create_player(name, f"{name}@example.com", "x") for name in ("Ann", "Bob"))
play(duel(ann, bob, ("(4) (6)", "(8) (10)"), wins=1))
Game.objects.filter(pk=duel(ann, bob).pk).update(is_private=True)
avis = button("Avis")
avis.description = "[position=2,1]\\n[position=1,1]\\n\\nSee [spoiler]game #1[/spoiler]"
avis.save()
"""


def test_a_visitor_watches_the_front_page_and_reads_positions_and_a_spoiler(site, person):
    site.run(SET_UP)
    visitor = person("Cy", site)
    page = visitor.page
    page.clock.install()
    page.goto(site.url)
    table = page.locator(".small-table")
    first = table.get_attribute("data-next")
    table.scroll_into_view_if_needed()
    visitor.press("Follow it")  # it starts paused for those who ask for less motion
    page.clock.run_for(2500)
    expect(table).not_to_have_attribute("data-next", first)
    expect(page.get_by_role("button", name="Pause")).to_be_visible()

    page.goto(f"{site.url}/buttons/avis/")
    private, public = page.locator("replay-position").all()
    public.scroll_into_view_if_needed()
    expect(public.locator(".die")).to_have_count(4)
    expect(private).to_have_text("Game 2, move 1")
    assert faults_of(visitor) == []

    hidden = page.locator(".spoiler > :last-child")
    expect(hidden).to_have_css("opacity", "0")
    page.locator(".spoiler").click()
    expect(hidden).to_have_css("opacity", "1")
    visitor.follow("#1")
    page.locator(".near .button-link").click(position={"x": 10, "y": 8})
    expect(page.locator("h1")).to_have_text("(4) (6)")
