"""Search, its index, and the feeds."""

from xml.etree import ElementTree

from django.core.management import call_command
from django.db import connection, models

from community.forum import actions, search, search_index
from community.models.forum import Post, PostWords
from tests.support.page_reading import links, words

ATOM = "{http://www.w3.org/2005/Atom}"


def found(client, query="", **more):
    page = client.get("/forum/search/", {"q": query, **more})
    return [post.pk for post, _ in page.context["results"]]


def test_every_word_must_match_whatever_its_case_or_accents(bob, opening, thread, client):
    post = actions.reply(bob, thread, "Crème BRÛLÉE: large buttons, Straße, ЖУК, 骰子游戏 z(20)")
    for query in ["creme brulee", "Button", "strasse", "жук", "游戏", "20", '"large" (buttons*']:
        assert found(client, query) == [post.pk], query
    actions.reply(opening.author, thread, "[quote=Bob]large[/quote] Yes [spoiler]large[/spoiler]")
    assert found(client, "large") == [post.pk, opening.pk]
    assert found(client, "swing small") == found(client, "large", by="ann") == [opening.pk]
    assert found(client, by="@Bob") == [post.pk]
    for query in ["small creme", "lar", "creme OR small", "NEAR(", "'; --", "_group0", "%"]:
        assert found(client, query) == [], query
    assert "<mark>BRÛLÉE</mark>" in client.get("/forum/search/?q=brulee").text
    for wrong, reason in [
        ({"q": "x" * 201}, "200 characters"),
        ({"q": " ".join("abcdefghijklm")}, "12 words"),
        ({"q": "\0"}, "U+0000"),
        ({"by": "No\0body"}, "No player has"),
    ]:
        assert reason in words(client.get("/forum/search/", wrong))


def test_search_follows_edits_and_deletions_until_the_forum_is_empty(ann, opening, client):
    actions.edit_post(ann, opening, "Tiny or huge?", "Option dice")
    assert found(client, "small") == found(client, "swing") == []
    assert found(client, "option huge") == [opening.pk]
    actions.delete_post(ann, opening)
    assert search_index.newest_matches(["huge"], None, search.MAX_ID, 9) == []


def test_older_results_are_reached_across_groups_and_unreadable_posts(
    ann, thread, client, monkeypatch
):
    ids = [10**6 + 1500 * step for step in range(30)]
    for number, pk in enumerate(ids, start=2):
        search_index.update(thread.posts.create(pk=pk, number=number, author=ann, text="Poison"))
    older = links(client.get("/forum/search/?q=poison"))["Older posts"]
    assert older == f"?q=poison&before={ids[10]}"
    assert found(client, "poison") + found(client, "poison", before=ids[10]) == ids[::-1]

    monkeypatch.setattr(search, "CANDIDATES", 5)
    Post.objects.filter(pk__in=ids[-5:]).update(is_hidden=True)
    assert links(client.get("/forum/search/?q=poison"))["Older posts"].endswith(str(ids[-5]))


def test_an_excerpt_is_cut_round_the_match_and_keeps_a_spoiler():
    text = f"{'before ' * 99}[spoiler]secret[/spoiler] Poison {'after ' * 99}"
    pieces = search.excerpt(text, "poison secret")
    shown = "".join(piece for piece, _ in pieces)
    assert [piece for piece, is_match in pieces if is_match] == ["Poison"]
    assert shown.startswith("…before")
    assert shown.endswith("…")
    assert "secret" not in shown


def test_the_index_outlasts_a_rebuilt_table(transactional_db, bob, opening, client):
    field = models.IntegerField(default=0)
    field.set_attributes_from_name("added")
    with connection.schema_editor() as editor:  # on SQLite this makes the table anew
        editor.add_field(PostWords, field)
        editor.remove_field(PostWords, field)
    during = actions.reply(bob, opening.thread, "Large")
    call_command("migrate", verbosity=0)
    after = actions.reply(bob, opening.thread, "Very large")
    assert found(client, "large") == [after.pk, during.pk, opening.pk]


def test_a_feed_is_well_formed_and_holds_only_text(ann, bob, board, thread, url, client, settings):
    post = actions.reply(bob, thread, "<b>Bell\x07</b> [spoiler]secret[/spoiler]")
    actions.set_hidden(actions.reply(bob, thread, "Pills"), True)
    actions.edit_post(ann, thread.posts.get(number=1), "Text", "A <i> \x1b&")
    for start in ["/forum/", board.get_absolute_url(), url]:
        response = client.get(f"{start}feed.atom")
        assert response["Content-Type"].startswith("application/atom+xml")
        newest, _ = ElementTree.fromstring(response.content).findall(f"{ATOM}entry")
        assert newest.findtext(f"{ATOM}id") == settings.SITE_URL + post.get_absolute_url()
        assert newest.findtext(f"{ATOM}title") == "Re: A <i> &"
        summary = newest.findtext(f"{ATOM}summary")
        assert summary.startswith("<p>&lt;b&gt;Bell")
        assert "secret" not in summary
    assert "<entry>" not in client.get(f"/forum/boards/{board.pk - 1}/feed.atom").text
