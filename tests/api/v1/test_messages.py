"""Private messages through the API."""

from community.private_messages.actions import send
from notifications.models import Notice
from tests.support.api_client import ApiClient
from tests.support.players import give_password

HELLO = {"to": "bob", "text": "Hello", "key": "k"}


def with_messages(player, scope="play"):
    client = ApiClient(player, scope)
    player.tokens.update(uses_messages=True)
    return client


def test_only_a_token_made_for_it_reads_and_only_one_that_plays_sends(ann, bob, signed_in):
    assert "may not use private messages" in ApiClient(ann).get("/messages", 403)["message"]
    reader = with_messages(ann, "read")
    assert reader.get("/me")["uses_messages"]
    assert reader.get("/messages")["items"] == []
    reader.post("/messages", HELLO, 403)

    browser = signed_in(bob)
    give_password(browser)
    browser.post("/accounts/tokens/", {"name": "plain", "scope": "play"})
    browser.post("/accounts/tokens/", {"name": "mail", "scope": "read", "uses_messages": "on"})
    assert [each.uses_messages for each in bob.tokens.all()] == [False, True]


def test_sending_listing_and_marking_read(ann, bob, cy):
    hers, his = with_messages(ann), with_messages(bob)
    first = hers.post("/messages", HELLO)
    assert hers.post("/messages", HELLO) == first
    second, _ = send(cy, bob, "Hi"), send(cy, ann, "Not for Bob")

    assert his.ids("/messages") == [first["id"], second.pk]
    assert (
        his.ids(f"/messages?after={first['id']}") == his.ids("/messages?player=Cy") == [second.pk]
    )
    assert his.ids("/messages?player=Bob") == []
    assert [each["unread"] for each in his.get("/messages")["items"]] == [True, True]
    assert not hers.get("/messages")["items"][0]["unread"]
    assert his.post("/messages/read", {"player": "Ann", "up_to": first["id"]}) == {"unread": 1}
    assert Notice.objects.get(player=bob, author=ann).read_at
    listed = his.get("/conversations")["items"]
    assert [(each["player"]["name"], each["unread"]) for each in listed] == [("Cy", 1), ("Ann", 0)]
    hers.post("/messages", HELLO | {"to": "Nobody"}, 404)
    hers.post("/messages", HELLO | {"to": "Ann"}, 409)
