"""What needs a browser: a passkey, and the content security policy on the way to a provider."""

import re
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.fake_oauth_provider import CLIENT_ID, SECRET, FakeProvider
from tests.support.second_factors import code_for

SECURITY_KEY = {"protocol": "ctap2", "transport": "usb", "automaticPresenceSimulation": True}


def sees(person, heading):
    expect(person.page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    person.page.wait_for_load_state()  # a passkey's form needs its script
    assert not person.scrolls_sideways()


def test_a_newcomer_comes_through_a_provider_and_adds_second_factors(serve, person):
    with FakeProvider() as provider:
        server = serve(
            BUTTONMEN_OIDC_URL=provider.url,
            BUTTONMEN_OIDC_NAME="Club",
            BUTTONMEN_OIDC_CLIENT_ID=CLIENT_ID,
            BUTTONMEN_OIDC_SECRET=SECRET,
        )
        site = SimpleNamespace(url=f"http://localhost:{server.port}")  # a passkey needs a name
        dot = person("Dot", site)
        page = dot.page
        devtools = dot.context.new_cdp_session(page)
        devtools.send("WebAuthn.enable")
        devtools.send("WebAuthn.addVirtualAuthenticator", {"options": SECURITY_KEY})

        page.goto(f"{site.url}/accounts/signup/?next=/accounts/security/")
        sees(dot, "Sign up")
        dot.press("Continue with Club")
        sees(dot, "Choose your name")
        page.get_by_label("Name").fill("Dot")
        dot.press("Sign up")
        sees(dot, "Security")

        dot.follow("Add a passkey")
        sees(dot, "Add a passkey")
        page.get_by_label("Name").fill("<i>Blue</i> key")
        page.keyboard.press("Enter")
        sees(dot, "Recovery codes")
        dot.follow("Done")
        dot.follow("Add a passkey")
        sees(dot, "Add a passkey")
        dot.press("Add the passkey")
        expect(page.get_by_role("alert")).to_contain_text("already has a passkey")

        page.goto(f"{site.url}/accounts/security/app/")
        sees(dot, "Add an authenticator app")
        page.get_by_label("Code", exact=True).fill(code_for(page.locator(".app-key").inner_text()))
        dot.press("Add the app")
        sees(dot, "Security")

        dot.context.clear_cookies()
        page.reload()
        dot.press("Continue with Club")
        sees(dot, "One more step")
        dot.press("Use a passkey")
        sees(dot, "Security")
        expect(page.locator(".ways").first).to_contain_text(
            re.compile("<i>Blue</i> key.*Last used")
        )

        dot.follow("Remove <i>Blue")
        sees(dot, "Remove a passkey")
        dot.press("Remove it")
        expect(page.get_by_text("That passkey is removed.")).to_be_visible()
