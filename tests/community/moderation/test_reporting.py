"""Reporting posts, messages, profiles and buttons, and the queue in which reports wait."""

import pytest

from accounts.models import Picture, Report
from accounts.safety.block_actions import has_blocked
from accounts.safety.reports import make_report
from community.forum import actions as forum
from community.models.moderation import Decision
from community.people.actions import save_profile, set_picture
from community.private_messages.actions import send
from games.catalogue.sharing import share
from games.catalogue.workshop import change_button, create_button
from tests.support.games import duel
from tests.support.moderation import appointed, decide, headlines, penalise, picture, report
from tests.support.page_reading import count_queries, words


def header_count(client):
    page = client.get("/inbox/")
    return words(page).partition("Moderation")[2].partition(" waiting")[0][:3]


def test_a_report_keeps_what_a_post_said(ann, bob, rude, desk, signed_in):
    client = signed_in(ann)
    assert f"/report/post/{rude.pk}/" in client.get(rude.get_absolute_url(), follow=True).text
    made = report(client, "post", rude.pk, text="Look", also_block="on")
    assert report(client, "post", rude.pk, text="Look", also_block="on") == made
    assert has_blocked(ann, bob)

    forum.edit_post(bob, rude, "You are lovely")
    page = desk.get(f"/moderation/reports/{made.pk}/")
    assert "Title: About Ann\n\nYou &lt;b&gt;stink" in page.text
    assert "It has since been changed" in words(page)
    forum.delete_post(bob, rude)
    assert "stink</b> It has since been deleted" in words(desk.get(page.wsgi_request.path))


def test_a_report_keeps_a_profile_with_its_picture(ann, bob, desk, signed_in):
    save_profile(bob, about="Buy pills", pronouns="he")
    set_picture(bob, picture("red"))
    red = bytes(Picture.objects.get().image)
    assert f"/report/profile/{bob.pk}/" in signed_in(ann).get("/stats/players/Bob/").text
    made = report(signed_in(ann), "profile", bob.pk)
    assert report(signed_in(ann), "profile", bob.pk) == made
    save_profile(bob, about="Hello")
    set_picture(bob, picture("blue"))

    path = f"/moderation/reports/{made.pk}/"
    assert "Pronouns: he About: Buy pills" in words(desk.get(path))
    assert desk.get(f"{path}picture/").content == red
    assert signed_in(ann).get(f"{path}picture/").status_code == 403


def test_only_a_public_button_can_be_reported(ann, bob, desk, signed_in):
    button, client = create_button(bob, "Rude Name", "(4) (6)"), signed_in(ann)
    assert client.get(f"/report/button/{button.pk}/").status_code == 404
    assert desk.get(f"/moderation/content/button/{button.pk}/").status_code == 404
    share(bob, button.pk, "public")
    assert f"/report/button/{button.pk}/" in client.get(button.get_absolute_url()).text
    made = report(client, "button", button.pk)
    change_button(bob, button.pk, "Polite Name", "(4) (6)")
    assert "Rude Name (4) (6)" in words(desk.get(f"/moderation/reports/{made.pk}/"))


def test_moderators_read_only_the_message_that_was_reported(ann, bob, cy, boss, desk, signed_in):
    secret, threat = send(bob, ann, "A secret"), send(bob, ann, "A threat")
    staff = signed_in(boss)
    for outsider in (signed_in(cy), signed_in(bob), desk, staff):
        for send_it in (outsider.get, outsider.post):
            for path in ("/report/message/", "/moderation/content/message/"):
                refused = send_it(f"{path}{secret.pk}/", {"reason": "spam", "hide": "hide"})
                assert refused.status_code in (403, 404)
                assert "A secret" not in refused.text

    path = f"/moderation/reports/{report(signed_in(ann), 'message', threat.pk).pk}/"
    assert "A threat" in words(desk.get(path))
    decide(desk, path, spammer="")
    pages = [path, "/moderation/log/", f"/moderation/players/{bob.pk}/", "/moderation/handled/"]
    pages += [each.get_absolute_url() for each in Decision.objects.all()]
    assert not [page for page in pages if "A secret" in words(staff.get(page))]


def test_a_report_of_something_that_has_gone_keeps_what_was_typed(ann, bob, rude, signed_in):
    client, path = signed_in(ann), f"/report/post/{rude.pk}/"
    assert "As typed" in words(client.post(path, {"text": "As typed"}))
    assert signed_in(bob).get(path).status_code == 404
    forum.set_hidden(rude, True)
    refused = client.post(path, {"reason": "spam", "text": "As typed"})
    assert (refused.status_code, "As typed" in refused.text) == (404, True)
    assert "stink" not in refused.text
    for path in ["/report/post/" + "9" * 30, "/report/game/1", "/report/answer/1"]:
        assert client.get(f"{path}/").status_code == 404
    assert not Report.objects.exists()


def test_moderators_are_told_and_so_is_the_reporter(ann, bob, cy, rude, mod, boss, desk, signed_in):
    first = report(signed_in(ann), "post", rude.pk)
    report(signed_in(cy), "post", rude.pk)
    other = make_report(cy, bob, "cheating", "")
    assert headlines(mod, "report") == ["A report is waiting for a moderator"]
    assert header_count(desk) == "3"

    decide(desk, f"/moderation/reports/{first.pk}/", hide="hide")
    assert header_count(desk) == "1"
    assert boss.notices.get().read_at is None
    for _ in range(2):
        decide(desk, f"/moderation/reports/{other.pk}/", close="")

    outcomes = [[each.rpartition(", and ")[2] for each in headlines(who)] for who in (ann, cy)]
    assert outcomes == [["acted on it"], ["acted on it", "decided to take no action"]]
    assert boss.notices.get().read_at
    assert "Nothing is waiting" in words(desk.get("/moderation/"))
    assert Decision.objects.filter(kind="close").get().moderator == mod
    assert "Handled" in words(signed_in(ann).get("/accounts/moderation/"))
    assert "Ann" not in words(signed_in(bob).get("/accounts/moderation/")).replace("About Ann", "")


def test_who_reads_a_report_about_staff(ann, mod, boss, signed_in):
    colleague = appointed("Colleague")
    of_mod, of_boss = (make_report(ann, each, "abuse", "") for each in (mod, boss))
    for reader, readable in [(mod, of_boss), (colleague, of_boss), (boss, of_mod)]:
        client = signed_in(reader)
        assert list(client.get("/moderation/").context["page"]) == [readable]
        assert header_count(client) == "1"
        assert len(headlines(reader, "report")) == 1
        for each in (of_mod, of_boss):
            sent = client.post(f"/moderation/reports/{each.pk}/")
            assert sent.status_code == (200 if each == readable else 404)
    decide(signed_in(boss), f"/moderation/reports/{of_mod.pk}/", close="")
    for reader in (mod, colleague):
        assert not signed_in(reader).get("/moderation/log/").context["page"]
        assert signed_in(reader).get(f"/moderation/players/{mod.pk}/").status_code == 403


def test_the_count_and_the_banner_cost_the_table_no_statement(ann, bob, cy, boss, signed_in):
    client, table = signed_in(ann), duel(ann, bob).get_absolute_url()
    client.get(table)
    plain = count_queries(client, table)
    ann.is_moderator = True
    ann.save(update_fields=["is_moderator"])
    make_report(cy, bob, "spam", "")
    penalise(boss, ann, "mute-1")
    assert count_queries(client, table) == plain
    page = words(client.get(table))
    assert "Moderation1 waiting" in page
    assert "You are muted until" in page


@pytest.mark.parametrize("path", ["", "handled/", "log/", "players/{}/"])
def test_a_list_takes_as_many_statements_however_long(path, ann, bob, mod, desk):
    def grow(number):
        make_report(ann, bob, "spam", f"Open {number}")
        Report.objects.create(reporter=ann, reported=bob, handled_at=bob.date_joined)
        penalise(mod, bob, "warn")

    path = f"/moderation/{path.format(bob.pk)}"
    grow(0)
    desk.get(path)
    few = count_queries(desk, path)
    for number in range(1, 4):
        grow(number)
    assert count_queries(desk, path) == few


def test_acting_on_one_picture_leaves_the_report_of_another_open(ann, bob, cy, desk, signed_in):
    set_picture(bob, picture("red"))
    red, red_again = (report(signed_in(each), "profile", bob.pk) for each in (ann, cy))
    set_picture(bob, picture("blue"))
    blue = report(signed_in(cy), "profile", bob.pk)
    assert "since been changed" in words(desk.get(f"/moderation/reports/{red_again.pk}/"))
    assert "since been changed" not in words(desk.get(f"/moderation/reports/{blue.pk}/"))

    decide(desk, f"/moderation/reports/{red.pk}/", penalty="warn")
    assert Report.objects.get(handled_at=None) == blue
