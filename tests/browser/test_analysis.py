from playwright.sync_api import expect


def test_an_answer_arrives_by_itself_and_leaves_typing_alone(site, person):
    ann = person("Ann", site).sign_up_unseen()
    page = ann.page
    page.goto(f"{site.url}/board/")
    page.get_by_label("Red's dice").fill("d2:2")
    page.get_by_label("White's dice").fill("D20:2, d1:1")
    ann.press("Analyse")
    page.wait_for_url("**/board/?*")
    captured = page.get_by_label("Red's captures")
    captured.fill("d1")
    expect(page.locator(".choices li").first).to_contain_text("100% exact best", timeout=30_000)
    expect(captured).to_have_value("d1")
    expect(captured).to_be_focused()
    expect(page.locator("#work-news")).to_have_text("The computer has finished.")
