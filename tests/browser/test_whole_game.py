from playwright.sync_api import expect

from tests.support.browser_player import DESKTOP
from tests.support.mail_links import link_in, mail_to


def test_two_people_sign_up_and_play_avis_against_hammer(serve, smtp, person):
    site = serve(from_scratch=True, EMAIL_URL=smtp.url, BUTTONMEN_MAIL_DELAY=2)
    ann, bob = person("Ann", site, motion=True), person("Bob", site, DESKTOP)
    for each in (ann, bob):
        each.sign_up()
        each.page.goto(link_in(mail_to(smtp, each, "Confirm")))
        each.press("Confirm")
        each.follow("Games")

    game = ann.challenge("bob", "Avis")
    assert link_in(mail_to(smtp, bob, "Ann challenges you")) == game
    bob.follow("Ann")  # it has appeared on his home page by itself
    bob.pick_button("Your button", "Hammer")
    bob.press("Accept")
    expect(ann.headline).to_have_text("Your turn")
    ann.page.evaluate("window.neverReloaded = true")

    def play(until, by_keys=False):
        while not until():
            stamp = (ann if ann.must_act else bob).take_turn(by_keys)
            ann.sees(stamp)
            bob.sees(stamp)
            assert not ann.scrolls_sideways()

    bob.sees(ann.stamp)
    play(until=lambda: ann.stamp > 3 and ann.must_act)

    bob.page.close()
    smtp.messages.clear()
    while ann.must_act:
        ann.take_turn()
    link = link_in(mail_to(smtp, bob, "Your turn against Ann"))
    bob.open_tab()
    bob.page.goto(link)
    expect(bob.headline).to_have_text("Your turn")
    bob.page.evaluate("window.neverReloaded = true")

    # After the first round they play in the way that takes a browser the least work.
    play(until=lambda: ann.page.locator(".round-card").count())
    ann.page.emulate_media(reduced_motion="reduce")
    play(until=lambda: not ann.must_act and not bob.must_act, by_keys=True)

    assert all(each.page.evaluate("window.neverReloaded") for each in (ann, bob))
    results = [("Ann", "Avis"), ("Bob", "Hammer")]
    winner, loser = results if ann.headline.text_content() == "You win" else results[::-1]
    expect(bob.page.locator(".ringside .log")).to_contain_text(f"{winner[0]} won the game, 3 to")
    bob.press("More")
    bob.follow("Win rates")
    for names, figures in [(winner, ["1", "1", "100%"]), (loser, ["1", "0", "0%"])]:
        for name in names:
            expect(bob.page.get_by_role("row", name=name).get_by_role("cell")).to_have_text(figures)
