from playwright.sync_api import expect

from tests.support.players import PASSWORD

SET_UP = f"""
from django.core.management import call_command
call_command("create_player", "Ann", "--email=a@example.com", "--password={PASSWORD}", "--staff")
"""


def test_the_admin_works_under_the_content_security_policy(site, page):
    site.run(SET_UP)
    complaints = []
    page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
    page.on("pageerror", lambda error: complaints.append(error.message))

    response = page.goto(f"{site.url}/admin/")
    assert "default-src 'self'" in response.headers["content-security-policy"]
    page.fill("[name=login]", "Ann")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(f"{site.url}/admin/")

    links = page.locator("#content-main a").evaluate_all("links => links.map(a => a.href)")
    for link in [*dict.fromkeys(links), f"{site.url}/admin/accounts/player/1/change/"]:
        assert page.goto(link).ok, link
    page.goto(f"{site.url}/admin/games/button/")
    page.check("#action-toggle")
    expect(page.locator(".action-select").first).to_be_checked()
    assert [line for line in complaints if "404" not in line] == []  # the admin has no favicon
