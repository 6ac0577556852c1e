"""People at different web processes of one site, on PostgreSQL, Redis and SMTP."""

import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import DESKTOP
from tests.support.http_visitor import Visitor
from tests.support.mail_links import link_in, mail_to, text_of
from tests.support.players import PASSWORD
from tests.support.split_site import split_site

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def site(prepared, tmp_path_factory):
    with split_site(prepared, tmp_path_factory.mktemp("split")) as running:
        yield running


def open_link(person, link):
    """Open a link at this person's web process, whichever one wrote it."""
    person.page.goto(person.site.url + urlsplit(link).path)


def confirm_address(person, smtp):
    open_link(person, link_in(mail_to(smtp, person, "Confirm")))
    person.press("Confirm")
    expect(person.page.get_by_role("button", name="Confirm", exact=True)).to_have_count(0)


def test_moves_and_chat_reach_pages_at_the_other_process(site, person):
    ann, bob = person("Ann", site.first).sign_up(), person("Bob", site.second).sign_up()
    game = ann.challenge("Bob", "Avis")
    bob.follow("Ann")
    bob.pick_button("Your button", "Hammer")
    bob.press("Accept")
    fan = person("", site.second, DESKTOP)
    open_link(fan, game)
    ann.sees(bob.stamp)
    for each in (ann, bob, fan):
        each.page.evaluate("window.neverReloaded = true")

    # A page also asks for news every 25 seconds, which could bring only one of these in time.
    for _ in range(5):
        stamp = (ann if ann.must_act else bob).take_turn()
        for each in (ann, bob, fan):
            each.sees(stamp, timeout=10_000)

    bob.page.locator("#chat textarea").fill("Well rolled")
    bob.press("Send")
    expect(ann.page.locator("#chat")).to_contain_text("Well rolled")
    assert all(each.page.evaluate("window.neverReloaded") for each in (ann, bob, fan))


def test_a_friend_signs_up_from_a_link_confirms_and_is_mailed_their_turn(site, person):
    cal = person("Cal", site.first).sign_up_unseen()
    cal.page.goto(f"{site.first.url}/games/new/")
    cal.page.get_by_label("Invite by link").check()
    cal.pick_button("Your button", "Avis")
    cal.press("Create game")
    link = cal.page.get_by_label("Your challenge link").input_value()

    dot = person("Dot", site.second)
    open_link(dot, link)
    dot.follow("Sign up to accept")
    for label, typed in {"Name": dot.name, "Email": dot.email, "Password": PASSWORD}.items():
        dot.page.get_by_label(label).fill(typed)
    dot.press("Sign up")
    expect(dot.headline).to_have_text("Cal challenges you")
    table = dot.page
    dot.open_tab()
    confirm_address(dot, site.smtp)
    dot.page.close()
    dot.page = table
    dot.pick_button("Your button", "Hammer")
    dot.press("Accept")
    expect(cal.headline).to_have_text("Your turn")

    cal.sees(dot.take_turn())
    dot.page.close()
    site.smtp.messages.clear()
    while cal.must_act:
        cal.take_turn()
    assert link_in(mail_to(site.smtp, dot, "Your turn against Cal")) == cal.page.url


def test_simultaneous_entries_fill_a_tournament_once_and_each_is_mailed(site, person):
    eve = person("Eve", site.first).sign_up_unseen()
    eve.page.goto(f"{site.first.url}/tournaments/new/")
    eve.page.get_by_label("Name", exact=True).fill("The Cup")
    eve.page.get_by_label("Players", exact=True).fill("4")
    eve.page.get_by_label("I am playing too").uncheck()
    eve.press("Create tournament")
    eve.page.wait_for_url(re.compile(r"/tournaments/\d+/"))
    event = urlsplit(eve.page.url).path

    webs = [site.first, site.second] * 3
    rivals = {f"rival{n}@example.com": Visitor(web, f"Rival{n}") for n, web in enumerate(webs)}
    for address, rival in rivals.items():
        mail = site.smtp.wait_for(lambda mail, address=address: mail["To"] == address)
        rival.send(urlsplit(link_in(mail)).path)

    def enter(rival):
        fields = {"round_1": "random", "csrfmiddlewaretoken": rival.http.cookies["csrftoken"]}
        return rival.http.post(f"{event}enter/", data=fields, timeout=30)

    with ThreadPoolExecutor(len(rivals)) as pool:
        replies = list(pool.map(enter, rivals.values()))
    assert max(reply.status_code for reply in replies) < 500

    expect(eve.page.locator(".bout.live")).to_have_count(2)
    entrants = {
        f"{b.lower()}@example.com" for b in eve.page.locator(".bout.live b").all_inner_texts()
    }
    assert len(entrants) == 4

    def is_about_the_event(mail):
        return "The Cup" in text_of(mail) and mail["To"] in rivals

    for address in entrants:
        site.smtp.wait_for(lambda m, address=address: is_about_the_event(m) and m["To"] == address)
    mailed = [mail["To"] for mail in site.smtp.messages if is_about_the_event(mail)]
    assert sorted(mailed) == sorted(entrants)


def test_an_analysis_asked_at_one_process_is_shown_at_both(site, person):
    fay = person("Fay", site.first).sign_up_unseen()
    fay.page.goto(f"{site.first.url}/board/")
    fay.page.get_by_label("Red's dice").fill("d2:2")
    fay.page.get_by_label("White's dice").fill("d20:2, d1:1")
    fay.press("Analyse")
    best = fay.page.locator(".choices li").first
    expect(best).to_contain_text("100% exact best", timeout=60_000)

    fay.page.goto(fay.page.url.replace(site.first.url, site.second.url))
    assert "100% exact best" in " ".join(best.text_content().split())
