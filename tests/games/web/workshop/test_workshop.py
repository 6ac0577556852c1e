"""The workshop, where players make buttons of their own."""

from functools import partial

import pytest

from games.catalogue.workshop import MAX_WORKSHOP_BUTTONS, create_button, workshop_of
from games.models import Button, ButtonSet, Game
from games.setup.actions import take_seat
from tests.support.games import button, fresh, play, run_concurrently
from tests.support.page_reading import badge_names, count_queries, links, words

KNUCKLES = {"name": "Knuckles", "recipe": "d4, d4, d10, d12, X"}


@pytest.fixture
def browser(ann, signed_in):
    return signed_in(ann)


@pytest.fixture
def knuckles(ann):
    return create_button(ann, "Knuckles", "(4) (6)")


def held_by(player):
    return list(workshop_of(player).values_list("name", "recipe"))


def test_a_typed_button_is_saved_and_plays_an_unrated_game(browser, ann, bob):
    page = browser.post("/workshop/", KNUCKLES, follow=True)
    assert held_by(ann) == [("Knuckles", "(4) (4) (10) (12) (X)")]

    offered = browser.get(links(page)["Play as"]).context["form"]["button"].value()
    terms = {"opponent": "Bob", "opponent_button": button("Hammer").pk, "wins_needed": 1}
    browser.post("/games/new/", {"button": offered, **terms})
    game = take_seat(Game.objects.get().pk, bob)
    browser.post(f"/workshop/{workshop_of(ann).get().slug}/delete/")

    assert held_by(ann) == []
    assert not fresh(play(game)).rated
    assert "Knuckles" in words(browser.get(game.get_absolute_url()))


def test_the_preview_shows_dice_or_the_fault_and_saves_nothing(browser, ann):
    def preview(recipe):
        return words(browser.get("/workshop/preview/", {"name": "Knuckles", "recipe": recipe}))

    assert all(text in preview("p4 6 x") for text in ["KNUCKLES", "p(4) (6) (X)", "Costs points"])
    assert "Die 2, (Q): a size is" in preview("(4) (Q)")
    assert "at least one die" not in preview(" ")
    assert held_by(ann) == []


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"name": " "}, "Give your button a name."),
        ({"name": "x" * 61}, "at most 60 characters"),
        ({"name": "\N{ZERO WIDTH SPACE}"}, "A name must be visible"),
        ({"name": "KNUCKLES"}, "You already have a button called Knuckles."),
        ({"recipe": ""}, "A recipe needs at least one die."),
        ({"recipe": "4 " * 12}, "at most 11 dice"),
        ({"recipe": "4" * 9000}, "at most 149 characters"),
        ({"recipe": "(4) P(6)"}, "Full Auto, which cannot be played yet"),
    ],
)
def test_a_refusal_says_why_and_keeps_what_was_typed(browser, ann, knuckles, typed, message):
    typed = {"name": "Slugger", "recipe": "6 6"} | typed
    page = browser.post("/workshop/", typed)
    assert words(page).count(message) == 1
    assert all(f'value="{text}"' in page.text for text in typed.values() if text)
    assert held_by(ann) == [("Knuckles", "(4) (6)")]


def test_a_name_stays_text(browser):
    page = browser.post("/workshop/", {"name": "<b>x</b>", "recipe": "4"}, follow=True)
    for shown in (page, browser.get("/workshop/"), browser.get(links(page)["Change it"])):
        assert "&lt;b&gt;x" in shown.text
        assert "<b>" not in shown.text.lower()


def test_a_catalogue_name_brings_no_special_and_takes_no_address(browser, ann):
    browser.post("/workshop/", {"name": "Giant", "recipe": "4"})
    own = workshop_of(ann).get()
    assert (own.special, own.tournament_legal) == ("", False)
    assert browser.get("/buttons/giant/").context["button"].special == "giant"


@pytest.mark.django_db(transaction=True)
def test_two_clicks_at_once_make_one_button(ann, signed_in):
    logins = [signed_in(ann), signed_in(ann)]
    for number in range(5):
        typed = KNUCKLES | {"name": f"Knuckles {number}"}
        first, second = run_concurrently(
            *(partial(each.post, "/workshop/", typed) for each in logins)
        )
        assert first.url == second.url
    assert len(held_by(ann)) == 5


def test_a_full_workshop_says_so_and_costs_no_more_queries(browser, ann, knuckles):
    queries = count_queries(browser, "/workshop/")
    for number in range(MAX_WORKSHOP_BUTTONS - 1):
        Button.objects.create(author=ann, name=f"Thug {number}", recipe="(4)")
    page = browser.post("/workshop/", {"name": "One more", "recipe": "4"})
    assert "holds 200 buttons, which is the limit" in words(page)
    assert len(badge_names(page)) == MAX_WORKSHOP_BUTTONS
    assert count_queries(browser, "/workshop/") == queries


def test_its_author_can_change_it_but_not_to_a_name_in_use(browser, ann, knuckles):
    create_button(ann, "Slugger", "(8)")
    Button.objects.filter(pk=knuckles.pk).update(tournament_legal=True)
    edit = f"/workshop/{knuckles.slug}/edit/"
    assert 'value="(4) (6)"' in browser.get(edit).text
    assert "already have" in words(browser.post(edit, {"name": "slugger", "recipe": "4"}))

    saved = browser.post(edit, {"name": "knuckles", "recipe": "20 20"})

    assert saved.url == knuckles.get_absolute_url()
    assert held_by(ann) == [("knuckles", "(20) (20)"), ("Slugger", "(8)")]
    assert not workshop_of(ann).filter(tournament_legal=True).exists()


def test_deleting_twice_is_harmless(browser, knuckles):
    for _ in range(2):
        assert browser.post(f"/workshop/{knuckles.slug}/delete/").url == "/workshop/"


def test_nobody_else_can_see_or_change_it(client, signed_in, ann, bob, knuckles):
    other = signed_in(bob)
    for verb in ("edit", "delete"):
        url = f"/workshop/{knuckles.slug}/{verb}/"
        assert other.post(url, KNUCKLES).status_code == 404
        assert client.post(url, KNUCKLES).url.startswith("/accounts/login/")
    for stranger in (client, other):
        assert stranger.get(knuckles.get_absolute_url()).status_code == 404
        assert "Knuckles" not in badge_names(stranger.get("/buttons/?q=knuckles"))
    assert badge_names(other.get("/workshop/")) == []
    assert held_by(ann) == [("Knuckles", "(4) (6)")]


def test_staff_can_look_at_it_but_not_play_it(signed_in, bob, knuckles):
    bob.is_superuser = True
    bob.save()
    page = signed_in(bob).get(knuckles.get_absolute_url())
    assert "by Ann" in words(page)
    assert "Play as" not in links(page)


def test_once_promoted_it_is_public_and_out_of_its_authors_hands(client, browser, knuckles):
    knuckles.set = ButtonSet.objects.create(name="Club favourites")
    knuckles.save()
    edit, delete = (f"/workshop/{knuckles.slug}/{verb}/" for verb in ("edit", "delete"))

    assert "only staff can change it" in words(browser.get(edit, follow=True))
    for url in (edit, delete):
        assert "can no longer change it" in words(browser.post(url, KNUCKLES, follow=True))
    assert "(4) (6)" in words(client.get(knuckles.get_absolute_url()))
