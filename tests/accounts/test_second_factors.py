"""Second factors. A passkey's ceremonies need a browser: see tests/browser/test_signing_in.py."""

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Player
from api.v1.tokens.actions import make_token, revoke
from tests.api.responder.client import Caller
from tests.support.players import PASSWORD, give_password
from tests.support.second_factors import code_for, give_app

SECURITY, ADD_APP = "/accounts/security/", "/accounts/security/app/"
SECOND_STEP = "/accounts/login/second-factor/"
NEW = "a new one 1956"


def first_step(name="Ann", password=PASSWORD, **more):
    client = Client()
    response = client.post("/accounts/login/", {"login": name, "password": password, **more})
    assert response.url == SECOND_STEP
    assert get_user(client).is_anonymous
    return client


def add_app(client):
    key = give_password(client).get(ADD_APP).context["form"].secret
    return client.post(ADD_APP, {"code": code_for(key)}, follow=True)


def reset(client, player):
    player.refresh_from_db()
    key = f"{user_pk_to_url_str(player)}-{default_token_generator.make_token(player)}"
    form = client.get(f"/accounts/password/reset/key/{key}/").url
    return client.post(form, {"password1": NEW, "password2": NEW})


@pytest.mark.django_db(transaction=True)
def test_the_first_factor_ends_what_a_password_alone_began(ann, signed_in, mailoutbox):
    Player.objects.update(email_confirmed=False)  # as everybody is on a site with no mail
    own, other, program, bot = signed_in(ann), signed_in(ann), Caller("Ann"), Caller()
    bot.ok("login", username="Ann", password=make_token(ann, "bot", "play"))
    assert own.get(ADD_APP).url.startswith("/accounts/reauthenticate/")

    page = add_app(own)

    assert len(page.context["unused_codes"]) == 10
    assert (get_user(own), get_user(other).is_anonymous) == (ann, True)
    assert not program.call("loadPlayerName")["data"]
    assert bot.ok("loadPlayerName") == {"userName": "Ann"}
    assert ["An authenticator app was added" in each.body for each in mailoutbox] == [True]
    assert "app already" in own.post(ADD_APP, {"code": "1"}, follow=True).text


def test_where_mail_is_sent_a_factor_needs_a_confirmed_address(ann, signed_in, settings):
    settings.BUTTONMEN_SENDS_MAIL = True
    Player.objects.update(email_confirmed=False)
    page = give_password(signed_in(ann)).get(ADD_APP, follow=True)
    assert "Confirm your email address before" in page.text


def test_a_code_signs_in_once_and_leads_on(ann):
    for code in (give_app(ann)[0], code_for()):
        client, thief = first_step(next="/games/open/"), first_step()
        assert client.post(SECOND_STEP, {"code": code}).url == "/games/open/"
        assert "already used" in thief.post(SECOND_STEP, {"code": code}).text
        assert (get_user(client), get_user(thief).is_anonymous) == (ann, True)


def test_wrong_codes_run_out_and_no_reset_brings_them_back(ann, make_player):
    give_app(ann)
    client = first_step()
    for _ in range(10):
        assert "That code is wrong" in client.post(SECOND_STEP, {"code": "x"}).text
    reset(Client(), make_player(f"mfa-auth-user-{ann.pk}"))  # allauth's key for her count
    reset(client := Client(), ann)
    assert "Too many wrong tries" in client.post(SECOND_STEP, {"code": code_for()}).text


def test_a_right_code_does_not_clear_a_networks_wrong_passwords(ann, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login_failed": "3/5m/ip"}
    give_app(ann)
    guess = {"login": "Bob", "password": "wrong"}
    for _ in range(2):
        assert "do not match" in Client().post("/accounts/login/", guess).text
    assert first_step().post(SECOND_STEP, {"code": code_for()}).url == "/"
    assert "Too many wrong passwords" in Client().post("/accounts/login/", guess).text


@pytest.mark.parametrize("sent", ["", "{", "{}", "[1]", "1", '"x"', '{"id": 1, "response": {}}'])
def test_a_malformed_passkey_is_refused(ann, signed_in, sent):
    give_app(ann)
    client, adding = first_step(), give_password(signed_in(ann))
    assert client.post(SECOND_STEP, {"credential": sent}).status_code == 200
    assert get_user(client).is_anonymous
    assert adding.post(SECURITY + "passkeys/", {"credential": sent}).context["form"].errors


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_a_reset_still_needs_the_factor_and_ends_a_half_done_sign_in(ann, signed_in, is_signed_in):
    give_app(ann)
    thief, client = first_step(), signed_in(ann) if is_signed_in else Client()

    assert reset(client, ann).url == SECOND_STEP

    thief.post(SECOND_STEP, {"code": code_for(seconds_ahead=30)})
    assert get_user(client).is_anonymous
    assert get_user(thief).is_anonymous
    client.post(SECOND_STEP, {"code": code_for()})
    assert get_user(client) == ann


def test_the_admin_takes_no_password(make_player, signed_in):
    give_app(make_player("Boss", staff=True))
    dee = make_player("Dee", staff=True)
    for client, who in [(Client(), None), (signed_in(dee), dee.pk)]:
        client.post("/admin/login/", {"username": "Boss", "password": PASSWORD})
        assert get_user(client).pk == who


def test_a_program_gives_a_token_in_place_of_the_password(ann, bob):
    give_app(ann)
    bot, token = Caller(), make_token(ann, "bot", "play")
    assert "/accounts/tokens/" in bot.refusal("login", username="Ann", password=PASSWORD)
    assert bot.refusal("login", username="Ann", password="wrong") is None
    assert "only read" in bot.refusal(
        "login", username="Ann", password=make_token(ann, "r", "read")
    )
    bot.refusal("login", username="Bob", password=token)

    bot.ok("login", username="ann", password=token)
    assert bot.ok("loadPlayerName") == {"userName": "Ann"}

    revoke(ann, ann.tokens.all())
    assert not bot.call("loadPlayerName")["data"]
    bot.refusal("login", username="Ann", password=token)


def test_removing_the_last_factor_takes_the_codes_and_can_be_repeated(ann, signed_in):
    give_app(ann)
    client = give_password(signed_in(ann))
    assert [client.post(ADD_APP + "remove/").url for _ in range(2)] == [SECURITY] * 2
    assert not Authenticator.objects.exists()
    Caller("Ann")


def test_the_operator_can_require_one_of_staff(ann, make_player, signed_in, settings):
    settings.BUTTONMEN_STAFF_SECOND_FACTOR = True
    staff = signed_in(make_player("Dee", staff=True))
    assert signed_in(ann).get("/").status_code == 200
    assert {staff.get(path).url for path in ("/admin/", "/tournaments/")} == {SECURITY}
    assert staff.get("/", headers={"HX-Request": "true"})["HX-Redirect"] == SECURITY
    assert "Staff here need a second factor" in staff.get(SECURITY).text

    add_app(staff)
    assert staff.get("/admin/").status_code == 200
    staff.post(ADD_APP + "remove/")
    assert staff.get("/admin/").url == SECURITY


def test_staff_help_a_locked_out_player(ann, bob, make_player, signed_in, mailoutbox):
    give_app(ann), give_app(bob)
    staff, players = signed_in(make_player("Dee", staff=True)), "/admin/accounts/player/"
    asked = {"action": "remove_second_factors", "_selected_action": ann.pk, "confirmed": "yes"}
    assert staff.post(players, asked).url.startswith("/accounts/reauthenticate/")
    first_step()

    give_password(staff).post(players, asked)

    assert set(Authenticator.objects.values_list("user", flat=True)) == {bob.pk}


@pytest.mark.django_db(transaction=True)
def test_the_command_helps_one_too(ann, mailoutbox, capsys):
    give_app(ann)
    for _ in range(2):
        call_command("remove_second_factors", "ann")
    assert capsys.readouterr().out == "Ann now has no second factor.\nAnn had no second factor.\n"
    assert ["removed all your second factors" in each.body for each in mailoutbox] == [True]
    Caller("Ann")
    with pytest.raises(CommandError, match="No player has the name"):
        call_command("remove_second_factors", "Nobody")


def test_a_scanned_key_outlasts_a_reload_but_is_never_offered_again(ann, signed_in):
    client = give_password(signed_in(ann))
    key = client.get(ADD_APP).context["form"].secret
    assert key in client.get(ADD_APP).text

    client.post(ADD_APP, {"code": code_for(key)})
    assert Authenticator.objects.get(user=ann, type="totp").data["secret"] == key

    client.post(f"{ADD_APP}remove/")
    assert client.get(ADD_APP).context["form"].secret != key
