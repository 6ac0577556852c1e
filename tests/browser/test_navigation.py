"""Double clicks, the Back button and other tabs."""

from playwright.sync_api import expect

from tests.support.players import PASSWORD


def test_a_double_click_on_sign_up_signs_up(serve, person):
    ann = person("Ann", serve())
    ann.page.goto(f"{ann.site.url}/accounts/signup/")
    for label, typed in [("Name", "Ann"), ("Email", ann.email), ("Password", PASSWORD)]:
        ann.page.get_by_label(label).fill(typed)
    ann.page.get_by_role("button", name="Sign up").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 60); }"
    )
    expect(ann.page.get_by_role("heading", name="Your games")).to_be_visible()


def test_going_back_and_signing_out_elsewhere(serve, person):
    site = serve()
    ann, bob = person("Ann", site).sign_up(), person("Bob", site).sign_up()
    game = ann.challenge("Bob", "Avis", "Hammer")
    ann.page.go_back()
    expect(ann.page.get_by_label("Opponent")).to_have_value("Bob")
    expect(ann.page.locator(".preview").first).to_contain_text("AVIS")

    bob.page.goto(game)
    bob.press("Accept")
    bob.page.get_by_role("radio", name="13").check()
    bob.context.clear_cookies(name="sessionid")
    bob.press("Choose sizes")
    expect(bob.page.get_by_text("You are not signed in, so nothing was played.")).to_be_visible()
