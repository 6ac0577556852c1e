"""What a new password revokes, when somebody else holds one of the account's sessions."""

import re
from urllib.parse import urlsplit

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.contrib.auth.management.commands import changepassword
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import actions
from accounts.errors import AccountRefused
from accounts.models import Player, Session
from accounts.suspension_and_deletion import delete_account, reinstate, suspend
from api.v1.tokens.actions import make_token
from buttonmen_site.tasks import clear_expired
from notifications import unsubscribe, web_push
from notifications.models import Preferences
from tests.api.responder.client import Caller as Responder
from tests.support.api_client import ApiClient
from tests.support.fake_push_service import Subscription
from tests.support.page_reading import words
from tests.support.players import PASSWORD, give_password

ACCOUNT, TOKENS, CHANGE = "/accounts/email/", "/accounts/tokens/", "/accounts/password/change/"
NEW = dict.fromkeys(["password1", "password2"], "a roll of nickels")
MOVE = {"action_add": "", "email": "thief@example.com"}
THROTTLED = "Too many wrong passwords"


def fresh(player):
    return Player.objects.get(pk=player.pk)


def told(mail, address):
    return [
        (each["Subject"], each.get_body(["plain"]).get_content())
        for each in mail.messages
        if each["To"] == address
    ]


def refusal(response):
    assert response.status_code == 404
    return response.text


def reset(player):
    browser = Client()
    key = f"{user_pk_to_url_str(player)}-{default_token_generator.make_token(fresh(player))}"
    browser.post(browser.get(f"/accounts/password/reset/key/{key}/").url, NEW)
    return browser


@pytest.fixture
def staff(make_player, signed_in):
    return signed_in(make_player("Boss", staff=True))


@pytest.fixture
def replace_password(ann, staff, signed_in, monkeypatch):
    def replace(way):
        in_admin = f"/admin/accounts/player/{ann.pk}/password/"
        if way == "change":
            owner = signed_in(ann)
            owner.post(CHANGE, {"oldpassword": PASSWORD, **NEW})
            assert get_user(owner) == ann
        elif way == "reset":
            assert get_user(reset(ann)) == ann
        elif way == "admin":
            give_password(staff).post(in_admin, NEW | {"usable_password": "true"})
        elif way == "disable":
            give_password(staff).post(in_admin, {"usable_password": "false", "unset-password": ""})
        else:
            monkeypatch.setattr(changepassword.getpass, "getpass", lambda prompt: NEW["password1"])
            call_command("changepassword", "Ann")
        assert not fresh(ann).check_password(PASSWORD)

    return replace


@pytest.mark.parametrize("way", ["change", "reset", "admin", "disable", "command"])
def test_a_new_password_ends_all_that_was_granted(
    way, replace_password, ann, bob, signed_in, mail, link_sent_to
):
    thief = give_password(signed_in(ann))
    thief.post(ACCOUNT, MOVE)
    confirm = link_sent_to("thief@example.com")
    Client().post("/accounts/password/reset/", {"email": ann.email})
    reset_link, way_out = link_sent_to(ann.email), unsubscribe.url_for(ann, ["turn"])
    bot, old_bot, bobs_bot = ApiClient(ann), Responder("Ann"), ApiClient(bob)
    for player in (ann, bob):
        web_push.add_device(player, **Subscription(f"https://push.test/{player}").fields)
    session = thief.session.session_key

    replace_password(way)

    assert not Session.objects.filter(session_key=session).exists()
    assert "has been used or cancelled" in words(Client().post(confirm))
    assert "has been used" in words(Client().get(reset_link))
    assert "This link is out of date" in refusal(Client().post(way_out))
    assert fresh(ann).email == "ann@example.com"
    assert not Preferences.objects.exists()
    bot.get("/me", 401)
    assert old_bot.call("loadActiveGames")["status"] == "failed"
    assert (ann.devices.count(), bob.devices.count()) == (0, 1)
    bobs_bot.get("/me")
    subjects = [subject for subject, _ in told(mail, ann.email)]
    assert subjects.count("Your Button Men password was changed") == (way != "command")
    assert "Unsubscribed" in words(Client().post(unsubscribe.url_for(fresh(ann), ["turn"])))


def test_a_stronger_hash_of_the_same_password_ends_nothing(ann, signed_in):
    Player.objects.update(password=make_password(PASSWORD, salt="short"))
    ann = fresh(ann)
    bot, browser = ApiClient(ann), give_password(signed_in(ann))
    assert fresh(ann).password != ann.password
    assert get_user(browser) == ann
    bot.get("/me")


def test_a_request_that_began_before_the_new_password_is_granted_nothing(ann, mail):
    actions.change_address(ann, "thief@example.com")
    pending = EmailAddress.objects.get(primary=False)
    reset(ann)
    for late in [
        lambda: make_token(ann, "Late", "play"),
        lambda: actions.change_address(ann, "thief@example.com"),
        lambda: web_push.add_device(ann, **Subscription("https://push.test/1").fields),
        lambda: actions.set_password(ann, "the thief's own"),
    ]:
        with pytest.raises(PermissionDenied):
            late()
    with pytest.raises(AccountRefused, match="cancelled"):
        actions.confirm_address(pending)
    assert fresh(ann).check_password(NEW["password1"])


def test_reinstating_brings_back_no_device_or_pending_address(ann, mail):
    actions.change_address(ann, "thief@example.com")
    web_push.add_device(ann, **Subscription("https://push.test/1").fields)
    suspend(ann)
    reinstate(ann)
    assert not ann.devices.exists()
    assert [each.email for each in EmailAddress.objects.all()] == ["ann@example.com"]


def test_a_new_address_needs_the_password_and_the_old_one_is_told_twice(
    ann, signed_in, mail, link_sent_to
):
    browser = signed_in(ann)
    asking = browser.post(ACCOUNT, MOVE).url
    assert "That is not your password" in words(browser.post(asking, {"password": "a guess"}))
    assert (mail.messages, EmailAddress.objects.count()) == ([], 1)

    page = browser.post(asking, {"password": PASSWORD}, follow=True)
    assert "It changes to thief@example.com" in words(page)
    browser.post(link_sent_to("thief@example.com"))

    (_, asked), (_, changed) = told(mail, "ann@example.com")
    assert "will move to thief@example.com" in asked
    assert "has moved to thief@example.com" in changed


def test_an_unconfirmed_address_is_told_but_not_of_the_new_one(make_player, signed_in, mail):
    give_password(signed_in(make_player("Dot", confirmed=False))).post(ACCOUNT, MOVE)
    [(_, text)] = told(mail, "dot@example.com")
    assert "has moved to another address" in text


def test_a_token_needs_the_password_and_is_reported(ann, signed_in, mail):
    browser = signed_in(ann)
    asking = browser.post(TOKENS, {"name": "<b>{0}", "scope": "play"}).url
    assert not ann.tokens.exists()

    page = browser.post(asking, {"password": PASSWORD})

    secret = re.search(r"bm_[\w-]{43}", page.text)[0]
    assert "no-store" in page["Cache-Control"]
    assert '<form method="post">' not in page.text  # which would go to the password page
    [(_, text)] = told(mail, ann.email)
    assert "called “<b>{0}”" in text
    assert secret not in text
    assert "<b>" not in mail.messages[0].get_body(["html"]).get_content()


def test_notices_cannot_flood_a_mailbox(ann, signed_in, mailoutbox):
    browser = give_password(signed_in(ann))
    for number in range(11):
        browser.post(TOKENS, {"name": number, "scope": "read"})
    browser.post(CHANGE, {"oldpassword": PASSWORD, **NEW})
    assert ["token" in each.subject for each in mailoutbox] == [True] * 10 + [False]


def test_a_mail_server_that_is_down_stops_no_new_password(ann, mail):
    mail.stop()
    assert get_user(reset(ann)) == ann


def test_the_admin_asks_for_the_password_and_tells_the_old_address(
    transactional_db, ann, staff, mailoutbox
):
    page = f"/admin/accounts/player/{ann.pk}/"
    for path in [f"{page}password/", "/admin/accounts/player/add/"]:
        asked = staff.post(path, NEW | {"username": "Dot", "email": "dot@example.com"}, follow=True)
        assert "Confirm that it is you" in words(asked)
        assert "nickels" not in str(dict(staff.session))
    assert staff.get("/admin/password_change/").url == CHANGE
    asking = staff.post(f"{page}change/", {"username": "Ann", "email": "new@example.com"}).url
    assert (fresh(ann).email, fresh(ann).password) == (ann.email, ann.password)
    assert not Player.objects.named("Dot")

    staff.post(asking, {"password": PASSWORD})

    assert fresh(ann).email == "new@example.com"
    assert [each.to for each in mailoutbox] == [["ann@example.com"]]
    assert "out of date" in refusal(Client().get(unsubscribe.url_for(ann, ["turn"])))


def test_an_unsubscribe_link_ends_with_its_address_or_account(ann, bob):
    anns, bobs = (urlsplit(unsubscribe.url_for(each, ["turn"])).path for each in (ann, bob))
    actions.set_address(ann, ann.email, confirmed=True)
    assert Client().get(anns).status_code == 200
    for email in ["new@example.com", "ann@example.com"]:
        actions.set_address(ann, email, confirmed=True)
        assert "This link is out of date" in refusal(Client().post(anns))
    delete_account(bob)
    assert "its account is gone" in refusal(Client().post(bobs))
    assert not Preferences.objects.exists()


def test_wrong_passwords_count_for_the_account_wherever_they_are_tried(ann, bob, signed_in):
    browser = signed_in(ann)

    def at_host(login, host):
        return lambda password: Client(headers={"Host": host}).post(
            "/accounts/login/", {"login": login, "password": password}
        )

    doors = [
        at_host("Ann", "localhost"),
        at_host("aNN", "localhost:1"),
        at_host("ann@example.com", "LOCALHOST"),
        at_host(" ANN@example.com", "localhost."),
        at_host("ann", "127.0.0.1"),
        lambda password: browser.post("/accounts/reauthenticate/", {"password": password}),
        lambda password: browser.post(CHANGE, {"oldpassword": password, **NEW}),
        lambda password: browser.post("/accounts/data/delete/", {"password": password}),
        *(
            lambda password, login=login: Client().post(
                "/api/responder",
                {"type": "login", "username": login, "password": password},
                "application/json",
            )
            for login in ("ANN", "Ann@Example.com")
        ),
    ]
    assert [THROTTLED in door("a guess").text for door in doors] == [False] * 10
    tried = [door(PASSWORD) for door in doors]
    assert [reply.status_code for reply in tried[:8]] == [200] * 8
    assert all("locked the account" in each.text or THROTTLED in each.text for each in tried[:5])
    assert all(THROTTLED in reply.text for reply in tried[5:8])
    assert [reply.json()["status"] for reply in tried[8:]] == ["failed"] * 2
    assert at_host("Bob", "localhost")(PASSWORD).status_code == 302
    reset(ann)
    assert doors[0](NEW["password1"]).status_code == 302


@pytest.mark.parametrize(
    ("used_up", "own", "other"),
    [("Ann", "ann@example.com", "bob@example.com"), ("ann@example.com", "Ann", "Bob")],
)
def test_the_limit_links_no_name_to_an_address(used_up, own, other, ann, bob):
    def answer(login, password="a guess"):
        page = Client().post("/accounts/login/", {"login": login, "password": password})
        return page.context["form"].non_field_errors()

    for _ in range(10):
        answer(used_up)
    assert THROTTLED in answer(used_up, PASSWORD)[0]
    assert answer(own) == answer(own, PASSWORD) == answer(other)


def test_a_right_password_uses_up_no_try(ann):
    for _ in range(11):
        page = Client().post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
        assert page.status_code == 302


def test_push_ends_with_a_session_that_expires(ann, signed_in):
    for name in ("kept", "expired"):
        browser = signed_in(ann)
        keys = Subscription(f"https://fcm.googleapis.com/fcm/send/{name}").fields
        assert browser.post(reverse("push_on"), keys).status_code == 200
    Session.objects.filter(pk=browser.session.session_key).update(expire_date=timezone.now())
    clear_expired()
    assert [device.endpoint.rpartition("/")[2] for device in ann.devices.all()] == ["kept"]


def test_a_pending_address_signs_nobody_in(ann, client, mail):
    actions.change_address(ann, "pending@example.com")
    page = client.post("/accounts/login/", {"login": "pending@example.com", "password": PASSWORD})
    assert "do not match" in words(page)
