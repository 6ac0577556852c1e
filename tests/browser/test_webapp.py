"""The site as an installed app."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.fake_push_service import Subscription

# A test must not reach the browser maker's push service, so the page is handed a subscription.
SUBSCRIBED = """
  const { endpoint, ...keys } = %s;
  const subscription = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe() {} };
  const find = async () => subscription;
  Object.assign(PushManager.prototype, { subscribe: find, getSubscription: find });
"""
SHOWN = """async () => {
  const worker = await navigator.serviceWorker.ready;
  await new Promise((done) => setTimeout(done, 200));
  return (await worker.getNotifications()).map(({ body, data }) => [body, data]);
}"""


@pytest.fixture
def browser(playwright, chromium):
    """The whole browser, since the headless shell has no notifications."""
    with playwright.chromium.launch(executable_path=chromium) as whole:
        yield whole


def push_until_shown(page, devtools, origin, message):
    """One push can be missed if the page asks too soon. Repeats replace each other."""
    push = {"origin": origin, "registrationId": "0", "data": json.dumps(message)}
    for _ in range(25):
        devtools.send("ServiceWorker.deliverPushMessage", push)
        if shown := page.evaluate(SHOWN):
            return shown
    return []


def test_a_phone_gives_its_zone_shows_a_push_and_copes_with_no_connection(serve, person):
    site = serve(BUTTONMEN_PUSH_SERVICES="https://push.invalid")
    ann = person("Ann", site, timezone_id="Asia/Tokyo", permissions=["notifications"]).sign_up()
    page = ann.page
    page.add_init_script(SUBSCRIBED % json.dumps(Subscription("https://push.invalid/1").fields))
    page.goto(f"{site.url}/accounts/notices/")
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    ann.press("Turn on for this device")
    expect(page.get_by_role("button", name="Turn off for this device")).to_be_visible()

    devtools = ann.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    devtools.send("ServiceWorker.enable")
    message = {"title": "Button Men", "body": "Your turn", "url": "/games/7/"}
    assert push_until_shown(page, devtools, site.url, message) == [["Your turn", "/games/7/"]]

    site.stop()
    page.goto(f"{site.url}/buttons/")
    expect(page.get_by_role("heading", name="No connection")).to_have_css(
        "text-transform", "uppercase"
    )
