from playwright.sync_api import expect

CHALLENGE = """
from tests.support.games import challenge
challenge(Player.objects.named("Ann"), Player.objects.named("Bob"))
"""


def test_two_players_talk_through_a_redrawn_table_and_a_lost_connection(site, person):
    ann = person("Ann", site).sign_up_unseen()
    bob = person("Bob", site, viewport={"width": 390, "height": 400}).sign_up_unseen()
    site.run(CHALLENGE)
    for each in (ann, bob):
        each.page.goto(f"{site.url}/games/1/")
    box, his_box = (each.page.get_by_role("textbox", name="Message") for each in (ann, bob))
    said, heard = (each.page.locator("#chat-lines p") for each in (ann, bob))

    # Neither a move nor a message disturbs what is half typed.
    box.fill("Good")
    his_box.fill("Ready?")
    his_box.press("Enter")
    expect(ann.page.locator("#chat-announcer")).to_have_text("Bob: Ready?")
    bob.press("Accept")
    ann.sees(1)
    expect(box).to_be_focused()
    bob.page.evaluate("scrollTo(0, 0)")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    for key in ("Shift+Enter", "!", "Enter", "Enter"):
        box.press(key)
    expect(box).to_have_value("")

    # Below the fold, it stays unread until he goes to it.
    with bob.page.expect_response(lambda reply: "read=" in (reply.request.post_data or "")):
        bob.follow("1 new in chat")
    expect(bob.page.locator("#chat-call")).to_be_hidden()
    assert heard.all_text_contents() == ["Ready?", "Good\n!"]

    # The message arrives but its reply is lost, so she sends it again.
    def lose_reply(route):
        route.fetch()
        route.abort()

    bob.context.set_offline(True)
    ann.page.route("**/chat/", lose_reply, times=1)
    box.fill("🎲" * 2000)
    box.press("Enter")
    expect(ann.page.locator("#chat-refusal")).to_contain_text("did not get through")
    expect(box).to_have_value("🎲" * 2000)
    box.press("Enter")
    box.fill("Last")
    box.press("Enter")
    bob.context.set_offline(False)
    for lines in (said, heard):
        expect(lines).to_have_text(["Ready?", "Good !", "🎲" * 2000, "Last"])

    box.fill("To be continued")
    ann.page.reload()
    expect(box).to_have_value("To be continued")
