"""Hiding, warning and muting; answering and lifting; who may do these; and the log."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player, Report
from accounts.personal_data.export import export
from accounts.safety.reports import make_report
from accounts.suspension_and_deletion import delete_account
from api.v1.tokens.actions import make_token
from buttonmen import Rules
from community.forum import actions as forum
from community.models.forum import Post
from community.models.moderation import Decision
from community.moderation import actions
from community.people.actions import save_profile, set_picture
from community.private_messages.actions import send
from games.catalogue.sharing import share
from games.catalogue.workshop import change_button, create_button
from games.chat.actions import allow_spectators, edit_message, send_message
from games.chat.visibility import readable_messages
from games.errors import Refused
from games.models import Button
from games.setup.actions import SeatRequest, create_game, take_seat
from tests.accounts.test_reports import PLAYERS, REPORTS, act
from tests.api.responder.client import Caller
from tests.support.games import challenge, duel, fresh
from tests.support.moderation import appointed, decide, headlines, penalise, picture, report, stored
from tests.support.page_reading import words
from tests.support.players import give_password
from tests.support.tournaments import organise

OWN = "/accounts/moderation/"


def described(host, rival, text):
    places = [SeatRequest(player, Button.objects.get(name="Avis")) for player in (host, rival)]
    return take_seat(create_game(host, places, Rules(), uuid4().hex, description=text).pk, rival)


def test_hiding_with_no_report_and_showing_again(bob, rude, desk, signed_in):
    path, thread = f"/moderation/content/post/{rude.pk}/", rude.get_absolute_url()
    assert path in desk.get(thread, follow=True).text
    sent = {"seen": 0, "hide": "hide", "penalty": "warn", "reason": "No insults"}
    for _ in range(2):
        assert "Bob: post hidden, and warned." in words(desk.post(path, sent, follow=True))

    assert "stink" not in Client().get(thread, follow=True).text
    assert headlines(bob) == ["A moderator has hidden your post and warned you"]
    client = signed_in(bob)
    assert "A moderator has written to you" in words(client.get("/"))
    own = words(client.get(OWN))
    assert "No insults Title: About Ann You <b>stink</b>" in own
    assert "By Mod" not in own
    assert "A moderator has written" not in words(client.get("/"))

    for _ in range(2):
        desk.post(Decision.objects.get(kind="hide").get_absolute_url(), {"lift": ""})
    assert "stink" in Client().get(thread, follow=True).text
    assert list(Decision.objects.order_by("pk").values_list("kind", "ended_as")) == [
        *[("hide", "lifted"), ("warn", ""), ("lift", "")]
    ]


def test_a_refused_decision_changes_nothing_and_keeps_its_reason(bob, rude, boss, desk):
    path = f"/moderation/content/post/{rude.pk}/"
    forum.set_hidden(rude, True)
    for wrong, why in [
        ({}, "Choose something to do"),
        ({"hide": "hide", "penalty": "suspend"}, "nothing left to hide"),
        ({"penalty": "mute"}, "Select a valid choice"),
        ({"penalty": "warn", "reason": "x" * 2001}, "at most 2000"),
    ]:
        sent = {"reason": "As typed"} | wrong
        page = words(decide(desk, path, **sent))
        assert why in page
        assert sent["reason"] in page
    assert stored(bob).is_active
    assert not Decision.objects.exists()

    penalise(boss, bob, "mute-24")
    stale = desk.post(path, {"seen": 0, "penalty": "mute-1", "reason": "As typed"})
    assert "sanctioned since you opened this" in words(stale)
    assert (stale.context["seen"], Decision.objects.count()) == (Decision.objects.get().pk, 1)


def test_who_may_sanction_whom(ann, bob, mod, boss, guest, make_player):
    colleague, other_boss = appointed("Colleague"), make_player("Chief", staff=True)
    computer = Player.objects.computer("easy")
    for moderator, player in [
        *((mod, each) for each in (mod, colleague, boss, computer, guest)),
        *[(boss, boss), (boss, other_boss), (ann, bob)],
    ]:
        with pytest.raises(Refused):
            penalise(moderator, player, "warn")
    muting = penalise(boss, mod, "mute-1")
    for reviewer in (mod, colleague):
        with pytest.raises(Refused):
            actions.lift(reviewer, muting)
    with pytest.raises(Refused, match="muted"):
        penalise(mod, ann, "warn")


def test_a_mute_covers_all_that_others_read(ann, bob, mod, rude, board):
    game, button = duel(ann, bob), create_button(bob, "Mine", "(4)")
    said = send_message(game.pk, bob, "Hello")
    muting = penalise(mod, bob, "mute-24")
    writes = [
        lambda: forum.start_thread(bob, board, "Title", "Words"),
        lambda: forum.reply(bob, rude.thread, "Words"),
        lambda: forum.edit_post(bob, rude, "Other words"),
        lambda: send(bob, ann, "Words"),
        lambda: save_profile(bob, about="Words"),
        lambda: set_picture(bob, picture("red")),
        lambda: edit_message(game, said, "Other words"),
        lambda: send_message(game.pk, bob, "Words"),
        lambda: described(bob, ann, "Words"),
        lambda: organise(bob),
        lambda: create_button(bob, "Words", "(4)"),
        lambda: change_button(bob, button.pk, "Other words", "(4)"),
        lambda: share(bob, button.pk, "link"),
        lambda: share(bob, button.pk, "public"),
    ]
    for write in writes:
        with pytest.raises(Refused, match="muted you until"):
            write()
    bot = Client(headers={"Authorization": f"Bearer {make_token(bob, 'bot', 'play')}"})
    chat = bot.post(f"/api/v1/games/{game.pk}/chat", {"text": "Words"}, "application/json")
    assert (chat.status_code >= 400, "muted you" in chat.text) == (True, True)
    seats = [["Bob", "Avis"], ["Ann", "Avis"]]
    assert "muted you" in Caller("Bob").refusal(
        "createGame", playerInfoArray=seats, maxWins=1, description="Words"
    )
    challenge(bob, ann)
    change_button(bob, button.pk, "Mine", "(6)")
    make_report(bob, ann, "abuse", "")

    actions.lift(mod, muting)
    bob.refresh_from_db()
    for write in writes:
        write()


def test_a_mute_ends_by_itself_and_a_later_one_replaces_it(bob, mod, rude):
    first, second = penalise(mod, bob, "mute-720"), penalise(mod, bob, "mute-1")
    with pytest.raises(Refused, match="already ended"):
        actions.lift(mod, first)
    assert stored(bob).muted_until == second.until < timezone.now() + timedelta(hours=1)
    Player.objects.update(muted_until=timezone.now())
    forum.reply(stored(bob), rude.thread, "I am back")


def test_an_answer_from_somebody_signed_out_is_shown_to_them_again(client, db):
    page = client.post(OWN, {"sanction": 1, "text": "I can explain"})
    assert page.status_code == 403
    assert ">I can explain</blockquote>" in page.text


def test_an_answer_waits_in_the_queue_and_gets_a_reply(ann, bob, mod, desk, signed_in):
    muting, client = penalise(mod, bob, "mute-24"), signed_in(bob)

    def answer(text, by=client):
        return words(by.post(OWN, {"sanction": muting.pk, "text": text}, follow=True))

    assert "not yours" in answer("Free Bob", by=signed_in(ann))
    assert answer("x" * 2001).count("x" * 2001) == 1
    for _ in range(2):
        assert "The moderators have your answer" in answer("It was a joke")
    assert "already answered this. And more" in answer("And more")
    assert headlines(mod, "report") == ["An answer to a sanction is waiting for a moderator"]
    assert "Answer from Bob" in words(desk.get("/moderation/"))

    path = desk.get(f"/moderation/reports/{Report.objects.get().pk}/").url
    assert "A reply is needed" in words(desk.post(path, {"uphold": ""}))
    for _ in range(2):
        page = desk.post(path, {"uphold": "", "reply": "Not funny"}, follow=True)
    assert "Nothing is waiting" in words(page)
    assert words(client.get(OWN)).count("Not funny") == 1
    assert headlines(bob)[1:] == ["A moderator has read your answer, and the sanction stands"]
    assert stored(bob).muted_until


def test_hiding_what_was_said_in_a_reported_game(ann, bob, cy, desk, signed_in):
    game, other = (described(bob, ann, text) for text in ("Ann is a fool", "Good luck"))
    for player in (ann, bob):
        allow_spectators(game.pk, player, True)
    for where, who in [(game, bob), (game, ann), (other, bob)]:
        send_message(where.pk, who, who.username)
    signed_in(ann).post("/stats/players/Bob/report/", {"reason": "abuse", "game": game.pk})

    def seen(where, reader):
        said = readable_messages(where, reader).order_by("number")
        return [fresh(where).description, *said.values_list("text", flat=True)]

    decide(desk, f"/moderation/reports/{Report.objects.get().pk}/", hide="hide")
    assert seen(game, ann) == seen(game, cy) == ["", "Ann"]
    assert seen(other, ann) == ["Good luck", "Bob"]
    desk.post(Decision.objects.get().get_absolute_url(), {"lift": ""})
    assert seen(game, ann) == ["Ann is a fool", "Bob", "Ann"]


def test_one_action_removes_a_spammer(ann, bob, cy, mod, rude, board, desk, signed_in):
    forum.set_hidden(rude, True)
    advert = forum.start_thread(bob, board, "Pills", "Pills")
    bystander = forum.start_thread(cy, board, "Dice", "Dice")
    send(bob, ann, "Pills")
    save_profile(bob, about="Pills")
    button = share(bob, create_button(bob, "Pills", "(4)").pk, "public")
    game = described(bob, ann, "Pills")
    send_message(game.pk, bob, "Pills")
    event = organise(bob, [ann], name="Pills", description="Pills")
    client = signed_in(ann)
    spam = report(client, "post", advert.pk, reason="spam")
    make_report(cy, bob, "spam", ""), make_report(cy, bob, "cheating", "")
    pages = [advert.get_absolute_url(), "/forum/search/?q=pills", "/messages/", "/shared/"]
    pages += ["/stats/players/Bob/", game.get_absolute_url(), event.get_absolute_url(), "/inbox/"]

    def advertising():
        return [page for page in pages if "Pills" in client.get(page, follow=True).text]

    assert advertising() == pages
    for _ in range(2):
        page = desk.post(f"/moderation/reports/{spam.pk}/", {"spammer": "", "seen": 0}, follow=True)
        assert "all writing hidden, and suspended for good" in words(page)
    assert advertising() == []
    assert Post.objects.get(is_hidden=False) == bystander
    assert Report.objects.get(handled_at=None).reason == "cheating"

    for each in Decision.objects.sanctions():
        actions.lift(mod, each)
    assert advertising() == [*pages[:3], *pages[4:6]]
    assert list(Post.objects.filter(is_hidden=True)) == [rude]
    share(stored(bob), button.pk, "public")


def test_the_admins_actions_are_in_the_same_log(ann, bob, boss, desk, signed_in):
    staff = signed_in(boss)
    button = share(bob, create_button(bob, "Rude", "(4)").pk, "public")
    game = described(bob, ann, "Rude")
    for action in ["bar_from_list", "bar_from_list", "allow_on_list"]:
        act(staff, "/admin/games/button/", action, button)
    act(staff, "/admin/games/game/", "erase_descriptions", game)
    act(staff, REPORTS, "mark_handled", make_report(ann, bob, "spam", ""))
    penalise(boss, bob, "suspend-24")
    act(staff, PLAYERS, "suspend", bob, confirmed="yes", reason="Enough")
    assert stored(bob).suspended_until is None
    actions.answer(bob, Decision.objects.latest("pk").pk, "Sorry")
    act(staff, REPORTS, "mark_handled", Report.objects.latest("pk"))
    act(staff, PLAYERS, "reinstate", bob)
    assert "The reason: Enough" in "".join(bob.notices.values_list("detail", flat=True))
    act(staff, PLAYERS, "erase", bob, confirmed="yes")

    log = desk.get("/moderation/log/").context["page"]
    assert [(each.kind, each.ended_as) for each in reversed(log)] == [
        *[("hide", "lifted"), ("lift", ""), ("erase", ""), ("close", "")],
        *[("suspend", "replaced"), ("suspend", "lifted"), ("uphold", ""), ("lift", "")],
        ("delete", ""),
    ]
    assert {each.moderator for each in log} == {boss}
    assert len(headlines(ann)) == 1
    assert not Button.objects.filter(pk=button.pk).exists()


def test_an_administrator_appoints_moderators(ann, boss, desk, signed_in, settings):
    path, staff, client = "/moderation/moderators/", signed_in(boss), signed_in(ann)
    assert desk.post(path, {"name": "Ann"}).status_code == 403
    assert staff.get(path).url.startswith("/accounts/reauthenticate/")
    give_password(staff)
    for name, why in [("Nobody", "No player"), ("Boss", "already"), ("Easy Computer", "cannot")]:
        assert why in words(staff.post(path, {"name": name}))
    assert client.get("/moderation/").status_code == 403
    for _ in range(2):
        staff.post(path, {"name": " ann "})
    assert client.get("/moderation/").status_code == 200
    assert headlines(ann) == ["You are now a moderator"]
    assert client.get("/admin/", follow=True).status_code == 403

    settings.BUTTONMEN_STAFF_SECOND_FACTOR = True
    assert signed_in(ann).get("/moderation/").url == "/accounts/security/"
    staff.post(path, {"remove": "Ann"})
    assert client.get("/moderation/").status_code == 403
    assert headlines(ann) == ["You are no longer a moderator"]


def test_export_and_deletion(ann, bob, mod, rude, desk, signed_in):
    made = report(signed_in(ann), "post", rude.pk)
    decide(desk, f"/moderation/reports/{made.pk}/", hide="hide", reason="Bob, be kind")
    hiding = Decision.objects.get()
    actions.answer(bob, hiding.pk, "Sorry")
    [exported] = export(bob)["sanctions"]
    assert (exported["reason"], exported["answer"]) == ("Bob, be kind", "Sorry")
    assert "Mod" not in str(exported)

    delete_account(bob)

    assert Report.objects.get().content.endswith("stink</b>")
    assert not any(word in str(Decision.objects.values()) for word in ("Bob", "stink"))
    assert f"Former player {bob.pk}: Post hidden" in words(desk.get("/moderation/log/"))
    assert "(was Bob)" in words(desk.get(f"/moderation/reports/{made.pk}/"))
    desk.post(hiding.get_absolute_url(), {"lift": ""})
    assert not stored(bob).notices.exists()


@pytest.mark.parametrize("button", ["lift", "uphold"])
def test_a_reply_that_comes_after_a_colleagues_is_refused_and_kept(bob, boss, desk, button):
    mute = penalise(boss, bob, "mute-24")
    actions.answer(bob, mute.pk, "It was a joke")
    actions.lift(boss, mute, "So it was")
    page = desk.post(mute.get_absolute_url(), {button: "", "reply": "Not funny"})
    assert "so nothing was sent. Not funny" in words(page)
    assert mute.reviews.get().moderator == boss
