"""The threads of buttons and tournaments, and the API."""

import pytest

from accounts.suspension_and_deletion import delete_account
from community.forum import actions
from community.models.forum import Board, Post, Thread
from games.catalogue.sharing import share
from games.catalogue.workshop import change_button, create_button, delete_button
from games.errors import Refused
from notifications.models import Notice
from tests.support.api_client import ApiClient
from tests.support.games import button
from tests.support.page_reading import words
from tests.support.tournaments import organise


def test_a_buttons_thread_is_made_by_its_first_post(ann, bob, signed_in, client):
    page, address = button("Avis").get_absolute_url(), "/forum/buttons/avis/"
    assert "Nobody has posted here" in words(client.get(page))
    assert "Type your post" in words(signed_in(ann).post(address, {"text": ""}))
    assert not Thread.objects.exists()
    Board.objects.all().delete()  # as `flush` leaves them

    for player, text in [(ann, "Fast"), (ann, "Fast"), (bob, "Frail")]:
        signed_in(player).post(address, {"text": text, "after": 0})
    thread = Thread.objects.get()
    assert (thread.name, thread.board.name, thread.post_count) == ("Avis", "Buttons", 2)
    assert "Frail" in words(client.get(page))

    for post in Post.objects.all():
        actions.set_hidden(post, True)
    assert "Frail" not in words(client.get(page))
    assert actions.post_about_button(ann, button("Avis"), "Again").thread == thread


def test_a_workshop_buttons_thread_is_shown_only_while_it_is_public(ann, bob, mod, signed_in):
    own, client = create_button(ann, "Glass Jaw", "(4) (8)"), signed_in(bob)
    assert "Talk" not in words(signed_in(ann).get(own.get_absolute_url()))
    with pytest.raises(Refused, match="everyone can see"):
        actions.post_about_button(ann, own, "Mine")
    share(ann, own.pk, "public")
    url = actions.post_about_button(bob, own, "Too frail").thread.get_absolute_url()
    change_button(ann, own.pk, "Iron Jaw", "(4) (8)")

    def pages_with_it():
        lists = ["/forum/", "/forum/feed.atom", "/forum/following/", "/forum/search/?q=iron"]
        texts = [client.get(page).text for page in [*lists, url, f"{url}feed.atom", f"{url}reply/"]]
        assert not any("Glass" in text for text in texts)
        return sum("Iron Jaw" in text for text in texts)

    assert pages_with_it() == 7
    share(ann, own.pk, "link")
    assert pages_with_it() == 0
    assert ApiClient(bob).ids("/forum/threads") == []
    share(ann, own.pk, "public")
    assert client.get(url).status_code == 200
    delete_button(ann, own.pk)
    assert client.get(url).status_code == signed_in(mod).get(url).status_code == 404
    assert bob.posts.get().text == "Too frail"  # for his export


def test_names_that_a_deleted_account_gave_leave_threads_and_notices(ann, bob, cy, signed_in):
    event, client = organise(ann, name="Ann's Cup"), signed_in(bob)
    own = share(ann, create_button(ann, "Glass Jaw", "(4) (8)").pk, "public")
    client.post(f"{event.get_absolute_url()}post/", {"text": "Good luck @Cy"})
    actions.post_about_button(bob, own, "Look @Cy")
    assert "Good luck" in words(client.get(event.get_absolute_url()))
    assert "Ann's Cup" in words(client.get("/forum/search/?q=cup"))

    delete_account(ann)

    assert f"Tournament {event.pk}" in words(client.get("/forum/"))
    assert "No post matches" in words(client.get("/forum/search/?q=cup"))
    headlines = Notice.objects.filter(player=cy).values_list("headline", flat=True)
    assert list(headlines) == [f"Bob mentioned you in “Tournament {event.pk}”"]


def test_the_api_reads_and_posts(ann, bob, board):
    anns, bobs = ApiClient(ann), ApiClient(bob)
    news, general, *_ = anns.get("/forum/boards")["items"]
    assert (news["may_start_thread"], general["may_start_thread"]) == (False, True)
    new = {"title": "Sizes", "text": "Small *or* large?"}
    anns.post(f"/forum/boards/{news['id']}/threads", new, status=403)
    ApiClient(ann, "read").post(f"/forum/boards/{board.pk}/threads", new, status=403)
    opening = anns.post(f"/forum/boards/{board.pk}/threads", new)
    path = f"/forum/threads/{opening['thread']}"

    assert bobs.get(f"{path}/posts")["items"] == [opening]
    assert bobs.ids(f"/forum/threads?unread=true&board={board.pk}") == [opening["thread"]]
    assert not bobs.post(f"{path}/mark", {"read": 2**50, "following": True})["unread"]
    assert bobs.ids("/forum/threads?following=true") == [opening["thread"]]
    reply = anns.post(f"{path}/posts", {"text": "Large?"})
    assert anns.post(f"{path}/posts", {"text": "Large?"}) == reply
    assert bobs.get(path)["unread"]
    assert bobs.ids(f"{path}/posts?after=1") == [reply["id"]]

    bobs.get("/forum/search?by=Nobody", status=422)
    found = bobs.get("/forum/search?q=large&limit=1")
    assert (found["items"], found["more"]) == ([reply], True)
    assert bobs.ids(f"/forum/search?q=large&before={found['older']}") == [opening["id"]]
    assert anns.post(f"/forum/posts/{reply['id']}/edit", {"text": "Huge?"})["edited_at"]
    assert anns.post(f"/forum/posts/{reply['id']}/delete")["text"] == ""
    assert bobs.ids(f"{path}/posts") == [opening["id"]]

    about = bobs.post(f"/forum/buttons/{button('Avis').pk}/posts", {"text": "Fast"})
    assert anns.ids(f"/forum/threads?button={button('Avis').pk}") == [about["thread"]]
