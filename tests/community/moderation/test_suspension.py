"""Suspension for a time or for good, and what the suspended player can still do."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import Player, Report
from accounts.safety.address_marks import is_barred
from accounts.safety.reports import make_report
from accounts.sign_in.suspended_visit import SESSION_KEY
from accounts.suspension_and_deletion import delete_account, suspend
from accounts.tasks import end_suspensions
from api.v1.tokens.actions import make_token
from community.models.moderation import Decision
from games.clocks.timeouts import claim, give_time
from tests.accounts.test_reports import sign_in
from tests.support.games import challenge, duel, fresh
from tests.support.games_by_format import seated
from tests.support.mail_fixtures import part
from tests.support.mail_links import link_in
from tests.support.moderation import decide, penalise, stored
from tests.support.page_reading import words
from tests.support.second_factors import code_for, give_app
from tests.support.tournaments import expire_clocks, games_of, running

OWN = "/accounts/moderation/"


def run_out():
    Player.objects.exclude(suspended_until=None).update(suspended_until=timezone.now())


def test_a_timed_suspension_leaves_games_to_their_clocks(ann, bob, cy, mod, signed_in):
    kept, timed = duel(ann, bob), duel(ann, bob, move_time=timedelta(days=1))
    chaos, asked = seated([ann, bob, cy], "chaos"), challenge(ann, bob)
    event, phone = running(ann, [ann, bob, cy, mod]), signed_in(bob)
    bot = Client(headers={"Authorization": f"Bearer {make_token(bob, 'bot', 'play')}"})

    penalise(mod, bob, "suspend-168")

    games = [kept, timed, chaos, *games_of(event)]
    assert [fresh(game).status for game in games] == ["playing"] * 5
    assert event.entries.get(player=bob).is_playing
    assert not any(seat.has_left for seat in fresh(chaos).all_seats)
    assert fresh(asked).ending == "declined"
    assert get_user(phone).is_anonymous
    assert bot.get("/api/v1/games").status_code == 401
    assert is_barred(bob.email)
    assert signed_in(ann).get(kept.get_absolute_url()).status_code == 200
    timed.seats.filter(player=ann).update(deadline=None)
    expire_clocks(timed)
    give_time(timed.pk, ann)
    expire_clocks(timed)
    assert claim(timed.pk, ann).is_over

    end_suspensions()
    assert not stored(bob).is_active
    run_out()
    end_suspensions()
    assert stored(bob).is_active
    assert not is_barred(bob.email)
    assert not fresh(kept).is_over


def test_signing_in_ends_a_suspension_whose_time_is_up(bob, mod):
    penalise(mod, bob, "suspend-1")
    run_out()
    assert get_user(sign_in("Bob").client) == bob


def test_a_suspension_for_good_replaces_one_for_a_time(ann, bob, mod):
    game = duel(ann, bob)
    penalise(mod, bob, "suspend-1")
    penalise(mod, bob, "suspend")
    run_out()
    end_suspensions()
    assert (fresh(game).ending, stored(bob).is_active) == ("resigned", False)


def test_deleting_the_account_neither_ends_nor_lengthens_it(bob, mod):
    earlier = stored(bob)
    penalise(mod, bob, "suspend-1")
    delete_account(earlier)
    assert is_barred("bob@example.com")
    run_out()
    end_suspensions()
    assert (is_barred("bob@example.com"), stored(bob).is_active) == (False, False)


def test_a_moderator_can_bar_the_address_of_one_who_has_left(ann, bob, desk):
    made = make_report(ann, bob, "abuse", "")
    delete_account(bob)
    decide(desk, f"/moderation/reports/{made.pk}/", penalty="suspend")
    assert is_barred("bob@example.com")
    desk.post(Decision.objects.get().get_absolute_url(), {"lift": ""})
    assert not is_barred("bob@example.com")


def test_they_are_mailed_the_reason_and_can_answer(post, bob, mod, desk):
    suspension = penalise(mod, bob, "suspend-24", "You cheated")
    [mail] = post.after(minutes=10)
    assert "suspended your account until" in mail["Subject"]
    assert "You cheated" in part(mail)
    assert Client().get(OWN).url.startswith("/accounts/login/")
    wrong = Client().post("/accounts/login/", {"login": "Bob", "password": "a guess"}, follow=True)
    assert "suspended" not in words(wrong)

    page = sign_in("Bob")
    assert "This account is suspended until" in words(page)
    assert "You cheated" in words(page)
    assert get_user(page.client).is_anonymous
    page.client.post(OWN, {"sanction": suspension.pk, "text": "I did not"})
    assert "I did not" in words(desk.get(suspension.get_absolute_url()))
    desk.post(suspension.get_absolute_url(), {"lift": "", "reply": "Our mistake"})

    assert "Our mistake" in "".join(map(part, post.after(minutes=10)))
    assert Report.objects.get().handled_at
    assert page.client.get(OWN).status_code == 302  # the proof is no way to be signed in
    assert get_user(sign_in("Bob").client) == bob


def test_a_second_factor_is_asked_for_before_the_reason(bob, mod):
    give_app(bob)
    penalise(mod, bob, "suspend", "You cheated")
    page = sign_in("Bob")
    client, path = page.client, page.wsgi_request.path
    assert "That code is wrong" in words(client.post(path, {"code": "000000"}))
    assert "You cheated" not in page.text + client.get(OWN, follow=True).text
    assert "You cheated" in words(client.post(path, {"code": code_for()}, follow=True))


@pytest.mark.parametrize("has_app", [False, True])
def test_a_forgotten_password_leads_to_the_reason_and_no_further(post, bob, mod, client, has_app):
    if has_app:
        give_app(bob)
    penalise(mod, bob, "suspend", "You cheated")
    post.after(minutes=10)
    client.post("/accounts/password/reset/", {"email": bob.email})
    [mail] = post.after(minutes=1)

    chosen = dict.fromkeys(["password1", "password2"], "quite another password")
    page = client.post(client.get(link_in(mail)).url, chosen, follow=True)

    assert "This account is suspended" in words(page)
    assert ("You cheated" in words(page)) != has_app
    assert get_user(client).is_anonymous
    assert stored(bob).check_password("quite another password")
    assert not stored(bob).is_active


@pytest.mark.parametrize("cause", ["time", "password"])
def test_the_proof_does_not_last(bob, mod, cause):
    penalise(mod, bob, "suspend")
    client = sign_in("Bob").client
    if cause == "time":
        session = client.session
        session[SESSION_KEY] |= {"expires_at": 0}
        session.save()
    else:
        bob.set_password("another password")
        bob.save()
    assert client.get(OWN).status_code == 302


def test_a_suspension_from_before_the_log_can_be_answered_and_lifted(bob, desk):
    suspend(bob)
    page = sign_in("Bob")
    assert "No reason is on record" in words(page)
    desk.get(desk.get("/moderation/", {"player": "bob"}).url)
    page.client.post(OWN, {"sanction": Decision.objects.get().pk, "text": "Why?"})
    desk.post(desk.get(f"/moderation/reports/{Report.objects.get().pk}/").url, {"lift": ""})
    assert stored(bob).is_active
