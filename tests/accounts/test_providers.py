"""Signing in through a provider, which is a stand-in on loopback."""

import runpy
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
import requests
from allauth.socialaccount.models import SocialAccount
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter as Discord
from allauth.socialaccount.providers.google.views import GoogleOAuth2Adapter as Google
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from accounts.models import Player
from accounts.safety.block_actions import block
from accounts.suspension_and_deletion import delete_account, suspend
from buttonmen import Rules
from buttonmen_site.settings import sign_in_providers
from community.club.actions import save_settings
from games.setup.actions import SeatRequest, create_game
from tests.accounts.test_second_factors import NEW, SECOND_STEP, reset
from tests.api.responder.client import Caller
from tests.support.fake_oauth_provider import CLIENT_ID, SECRET, FakeProvider
from tests.support.games import button
from tests.support.players import PASSWORD, give_password
from tests.support.second_factors import code_for, give_app

NAME, CONFIRM = "/accounts/signup/name/", "/accounts/reauthenticate/provider/"
CONNECTION = "/accounts/security/providers/oidc/"


def read_settings(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"BUTTONMEN_{name}", value)
    return runpy.run_path(sign_in_providers.__file__)["SOCIALACCOUNT_PROVIDERS"]


@pytest.fixture
def provider(db, settings, monkeypatch):
    """Switch on all three providers, each served by the fake one."""
    with FakeProvider() as stand_in:
        variables = {"OIDC_URL": stand_in.url + "/", "OIDC_NAME": "Club"}
        for kind in ("OIDC", "GOOGLE", "DISCORD"):
            variables |= {f"{kind}_CLIENT_ID": CLIENT_ID, f"{kind}_SECRET": SECRET}
        settings.SOCIALACCOUNT_PROVIDERS = read_settings(monkeypatch, **variables)
        for adapter, profile in [(Google, "identity_url"), (Discord, "profile_url")]:
            monkeypatch.setattr(adapter, "authorize_url", f"{stand_in.url}/authorize")
            monkeypatch.setattr(adapter, "access_token_url", f"{stand_in.url}/token")
            monkeypatch.setattr(adapter, profile, f"{stand_in.url}/userinfo")
        google = "allauth.socialaccount.providers.google.views"
        monkeypatch.setattr(f"{google}.ID_TOKEN_ISSUER", stand_in.url)
        monkeypatch.setattr(f"{google}.CERTS_URL", f"{stand_in.url}/keys")
        yield stand_in


def way_back(leaving):
    address = leaving["Refresh"].partition("url=")[2]
    for _ in range(2):
        assert urlsplit(address).hostname in ("127.0.0.1", "localhost")
        address = requests.get(address, allow_redirects=False, timeout=10).headers["Location"]
    return address.removeprefix("http://testserver")


def through(client, path="/accounts/login/with/oidc/", **form):
    return client.get(way_back(client.post(path, form)), follow=True)


def join(client, kind="oidc", **typed):
    through(client, f"/accounts/login/with/{kind}/")
    return client.post(NAME, {"username": "Dot"} | typed, follow=True)


def signs_in_as(kind="oidc"):
    through(client := Client(), f"/accounts/login/with/{kind}/")
    return get_user(client).username


def some_time_later(client):
    session = client.session
    for record in session["account_authentication_methods"]:
        record["at"] -= 600
    session.save()


def test_providers_are_off_until_configured(db, client):
    assert "Continue with" not in client.get("/accounts/login/").text
    for kind in ("oidc", "google", "discord"):
        assert client.post(f"/accounts/login/with/{kind}/").status_code == 404
        assert client.get(f"/accounts/{kind}/login/callback/?code=1&state=1").status_code == 404


@pytest.mark.parametrize(
    ("variables", "complaint"),
    [
        ({"GOOGLE_CLIENT_ID": "x"}, "BUTTONMEN_GOOGLE_SECRET must be set"),
        ({"DISCORD_SECRET": "x"}, "BUTTONMEN_DISCORD_CLIENT_ID must be set"),
        ({"OIDC_CLIENT_ID": "x", "OIDC_SECRET": "x"}, "BUTTONMEN_OIDC_URL must be set"),
        ({"OIDC_URL": "http://id.example.org"}, "must start with https://"),
        ({"OIDC_NAME": "x" * 41}, "at most 40"),
    ],
)
def test_half_a_configuration_stops_the_start(monkeypatch, variables, complaint):
    with pytest.raises(SystemExit, match=complaint):
        read_settings(monkeypatch, **variables)


@pytest.mark.parametrize("kind", ["oidc", "google", "discord"])
def test_a_newcomer_chooses_a_name_and_is_led_on(provider, client, ann, kind):
    page = through(client, f"/accounts/login/with/{kind}/", next="/games/open/")
    assert "Choose your name" in page.text
    for name, complaint in [("ANN", "has that name"), ("a b", "can hold only")]:
        assert complaint in client.post(NAME, {"username": name}).text

    assert client.post(NAME, {"username": "Dot", "email": "x@example.com"}).url == "/games/open/"

    dot = get_user(client)
    assert (dot.email, dot.email_confirmed) == ("dot@example.com", True)
    assert not dot.has_usable_password()
    assert SocialAccount.objects.get().extra_data == {"label": "dot@example.com"}
    assert signs_in_as(kind) == "Dot"
    assert client.post(NAME, {"username": "Dot"}).status_code == 302


def test_a_club_asks_for_its_code_and_an_invitation_link_is_remembered(provider, client):
    save_settings(
        {"sign_up": "code", "invitation_code": "Friday Dice", "visitors_may_look": False}, 0
    )
    for typed in ({}, {"code": "Monday Dice"}):
        assert list(join(client, **typed).context["form"].errors) == ["code"]
    assert not Player.objects.named("Dot")

    client.get("/club/join/?code=Friday+Dice")
    assert 'value="Friday Dice"' in through(client).text
    client.post(NAME, {"username": "Dot", "code": "Friday Dice"})
    assert get_user(client).username == "Dot"


def test_a_club_that_has_just_closed_takes_nobody(provider, client):
    through(client)
    save_settings({"sign_up": "closed"}, 0)
    assert "Sign-up is closed" in client.post(NAME, {"username": "Eve"}).text
    assert "Sign-up is closed" in through(Client()).text
    assert not Player.objects.named("Eve")


def test_a_challenge_link_is_remembered_through_a_provider_and_a_factor(provider, client, ann):
    places = [SeatRequest(ann, button("Avis")), SeatRequest()]
    link = create_game(ann, places, Rules(), uuid4().hex, by_link=True).link
    client.get(link)
    assert join(client).request["PATH_INFO"] == link

    give_app(get_user(client))
    through(phone := Client(), next=link)
    assert phone.post(SECOND_STEP, {"code": code_for()}).url == link


@pytest.mark.parametrize("email", ["dot@example.com", None])
def test_an_address_that_the_provider_has_not_verified_is_unconfirmed(provider, client, email):
    provider.becomes("1", email, verified=False)
    join(client, email="dot@example.com")
    assert (get_user(client).email, get_user(client).email_confirmed) == ("dot@example.com", False)


@pytest.mark.parametrize("verified", [True, False])
def test_an_address_opens_nobodys_account(provider, client, ann, verified):
    provider.becomes("1", "Ann@Example.com", verified)
    assert "A player has that address already" in join(client, email=ann.email).text
    assert get_user(client).is_anonymous
    assert not SocialAccount.objects.exists()


def test_another_issuers_ids_open_no_account(provider, client, settings, monkeypatch):
    join(client)
    with FakeProvider() as other:
        settings.SOCIALACCOUNT_PROVIDERS = read_settings(monkeypatch, OIDC_URL=other.url)
        assert signs_in_as() == ""


def test_blocks_and_suspensions_follow_the_address(provider, client, ann):
    join(client)
    block(ann, get_user(client))
    delete_account(get_user(client))
    join(client := Client(), username="Dot2", email="other@example.com")
    dot = get_user(client)
    assert ann.blocks.get().blocked == dot

    suspend(dot)
    assert "Account suspended" in through(Client()).text
    delete_account(dot)
    provider.becomes("2", "dot+again@example.com")
    assert "cannot be used here" in join(Client(), email="other@example.com").text


def test_connecting_needs_the_password_and_bypasses_no_factor(provider, ann, bob, signed_in):
    client = signed_in(ann)
    assert client.post(CONNECTION).url.startswith("/accounts/reauthenticate/")
    assert "You can now sign in with Club" in through(give_password(client), CONNECTION).text
    assert "belongs to another player" in through(give_password(signed_in(bob)), CONNECTION).text
    give_app(ann)

    through(phone := Client())
    assert get_user(phone).is_anonymous
    phone.post(SECOND_STEP, {"code": code_for()})
    assert get_user(phone) == ann

    client.post(CONNECTION, {"disconnect": ""})
    assert not SocialAccount.objects.exists()


def test_a_new_password_disconnects_an_intruder(provider, ann, signed_in):
    intruder = give_password(signed_in(ann))
    through(intruder, CONNECTION)
    under_way = way_back(intruder.post("/accounts/security/providers/google/"))

    reset(Client(), ann)

    intruder.get(under_way)
    assert not SocialAccount.objects.exists()


def test_a_new_password_keeps_the_provider_that_this_browser_came_by(provider, client):
    join(client)
    through(client, "/accounts/security/providers/discord/")
    client.post("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    assert (signs_in_as("oidc"), signs_in_as("discord")) == ("Dot", "")
    Caller("Dot")


def test_a_player_with_no_password_confirms_through_the_provider(provider, client):
    join(client)
    assert "only way to sign in" in client.post(CONNECTION, {"disconnect": ""}, follow=True).text
    some_time_later(client)
    new_password = {"password1": NEW, "password2": NEW}
    assert client.post("/accounts/password/set/", new_password).url.startswith(CONFIRM)
    asking = client.post("/accounts/tokens/", {"name": "bot", "scope": "play"}).url

    provider.becomes("2", "dot@example.com")
    assert "not the Club account" in through(client, asking, provider="oidc").text
    assert not get_user(client).tokens.exists()
    provider.becomes("1", "dot@example.com")
    page = through(client, asking, provider="oidc")

    assert provider.asked["prompt"] == "login"
    Caller().ok("login", username="Dot", password=page.context["secret"])


def test_a_player_with_no_password_deletes_their_account(provider, client):
    delete = "/accounts/data/delete/"
    join(client)
    some_time_later(client)
    through(client, client.post(delete, {"name": "Dot"}).url, provider="oidc")
    assert "nothing was deleted" in client.post(delete, {"name": "Ann"}).text
    client.post(delete, {"name": "dot"})
    assert Player.objects.get().is_deleted
    assert signs_in_as() == ""


@pytest.mark.parametrize(
    ("kind", "fault", "complaint"),
    [
        ("oidc", {"error": "access_denied"}, "was cancelled"),
        ("oidc", {"error": "server_error"}, "did not answer properly"),
        ("oidc", {"audience": "another site"}, "did not answer properly"),
        ("google", {"answers": {"/token": None}}, "did not answer properly"),
        ("discord", {"answers": {"/userinfo": None}}, "did not answer properly"),
    ],
)
def test_a_refusal_is_explained(provider, client, kind, fault, complaint):
    vars(provider).update(fault)
    page = through(client, f"/accounts/login/with/{kind}/", next="/games/open/")
    assert complaint in page.text
    assert page.request["PATH_INFO"] == "/accounts/login/"


def test_a_provider_that_is_down_and_a_link_from_another_browser(provider, client):
    back = way_back(client.post("/accounts/login/with/oidc/"))
    assert "began in another browser" in Client().get(back, follow=True).text
    provider.answers["/.well-known/openid-configuration"] = None
    assert "did not answer properly" in client.get(back, follow=True).text
    page = client.post("/accounts/login/with/oidc/", {"next": "/games/open/"}, follow=True)
    assert "did not answer properly" in page.text
    assert 'value="/games/open/"' in page.text


def test_a_backup_keeps_providers_and_second_factors(restore, provider, client, tmp_path):
    join(client)
    codes = give_app(get_user(client))
    call_command("backup", tmp_path / "site.jsonl.gz")
    delete_account(get_user(client))

    restore(tmp_path / "site.jsonl.gz")

    for code in (code_for(), codes[0]):
        through(phone := Client())
        phone.post(SECOND_STEP, {"code": code})
        assert get_user(phone).username == "Dot"


def test_the_way_back_counts_towards_the_limit_on_sign_ins(provider, client, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login": "2/m/ip"}
    address = way_back(client.post("/accounts/login/with/oidc/"))

    assert [client.get(address).status_code for _ in range(2)] == [302, 429]


def test_a_guest_who_signs_up_through_a_provider_stays_the_same_player(provider, client):
    table = client.post("/play/")["Location"]
    guest = Player.objects.get(is_guest=True)
    join(client)
    assert (get_user(client).pk, get_user(client).username) == (guest.pk, "Dot")
    assert client.session["account_authentication_methods"]  # so they need not confirm it again

    other_browser = Client()
    other_table = other_browser.post("/play/")["Location"]
    through(other_browser)
    assert [seat.game.get_absolute_url() for seat in guest.seats.all()] == [table, other_table]
