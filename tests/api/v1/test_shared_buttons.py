"""Sharing a workshop button, and playing somebody else's."""

from games.catalogue.workshop import create_button


def test_a_button_is_shared_kept_and_played_by_its_id(anns, bobs, cys):
    pk = create_button(anns.player, "Anvil", "(4) (6)").pk
    link = anns.post(f"/buttons/{pk}/share", {"sharing": "link"})["link"]
    kept = bobs.post("/buttons/keep", {"link": f" {link}?from=chat"})
    assert (kept["id"], kept["author"], kept["sharing"], kept["link"]) == (pk, "Ann", "link", None)
    assert bobs.get("/buttons?shared=kept")["items"] == [kept]
    assert bobs.get("/buttons?set=Workshop")["items"] == []

    def game(named):
        return {"seats": [{"player": "Bob", "buttons": [named]}, {"player": "Cy"}]}

    assert not bobs.post("/games", game(pk), 201)["rated"]
    assert "no button" in bobs.send("POST", "/games", game("Anvil")).text
    assert cys.send("GET", f"/buttons/{pk}", "").status_code == 404
    anns.post(f"/buttons/{pk}/share", {"sharing": "public"})
    assert [each["id"] for each in cys.get("/buttons?shared=public")["items"]] == [pk]
