"""The catalogue's pages for buttons, sets and skills."""

import pytest

from buttonmen.specials import SPECIALS
from games.models import Button, ButtonSet
from games.web.browse.recipe_summary import summarise_recipe
from games.web.rules.topics import SKILLS
from tests.support.page_reading import badge_names, links, words
from tests.support.unplayable import unplayable_button

pytestmark = pytest.mark.django_db


def test_every_playable_recipe_has_its_dice_to_show():
    for button in Button.objects.playable():
        assert len(summarise_recipe(button.recipe).dice) == len(button.recipe.split()), button


def test_a_buttons_page_explains_its_dice_and_offers_a_game(client):
    greg = Button.objects.get(name="Graveyard Greg")
    page = client.get(greg.get_absolute_url())
    for text in ["Not tournament legal", "Also called Specialty.", "Always rolls its highest"]:
        assert text in words(page)
    assert links(page)["Play as"] == f"/games/new/?button={greg.pk}"
    assert links(page)["Play against"] == f"/games/new/?opponent_button={greg.pk}"


def test_every_waiting_button_says_why_and_offers_no_game(client):
    unplayable_button()
    waiting = Button.objects.exclude(waits_for="")
    assert waiting
    for button in waiting:
        page = client.get(button.get_absolute_url())
        assert f"It waits for {button.waits_for}." in words(page)
        assert "only a hint of the rule for Full Auto" in words(page)
        assert "Play as" not in links(page)


def test_a_special_is_explained_or_said_not_to_apply(client):
    echo = words(client.get("/buttons/echo/"))
    assert SPECIALS["echo"].help in echo
    assert "Its recipe is made when the game starts." in echo
    assert "not applied" not in echo
    ignored = Button.objects.playable().exclude(ignored_special="").first()
    page = words(client.get(ignored.get_absolute_url()))
    assert "Its special is not applied." in page
    assert ignored.ignored_special in page


def test_staff_can_add_a_picture_and_a_description_that_stays_text(client):
    avis = Button.objects.get(name="Avis")
    avis.description = "<script>Quick hands."
    avis.save()
    avis.illustrate(b"a picture")
    address = f"/buttons/avis/{avis.illustration_digest}.webp"
    page = client.get("/buttons/avis/").text
    assert "&lt;script&gt;Quick hands." in page
    assert address in page
    picture = client.get(address)
    assert (picture.content, picture["Content-Type"]) == (b"a picture", "image/webp")

    avis.illustrate(b"another")
    assert client.get(address).status_code == 404


def test_the_index_leads_to_every_set(client):
    page = client.get("/sets/").text
    assert [each for each in ButtonSet.objects.all() if each.get_absolute_url() not in page] == []


@pytest.mark.parametrize(
    ("slug", "skills"),
    [("the-core", []), ("west-side", ["Poison"]), ("the-delta", ["Shadow"]), ("uptown", ["Rush"])],
)
def test_each_faction_explains_both_disagreements(client, slug, skills):
    page = client.get(f"/sets/{slug}/")
    assert len(badge_names(page)) == 15
    assert [skill.name for skill in page.context["skills"]] == skills
    assert "Our ruling The recipes stand." in words(page)
    assert "Our ruling Rush is the attack that takes two dice at once." in words(page)


def test_other_sets_say_nothing_of_fight_city(client):
    assert "Fight City" not in words(client.get("/sets/soldiers/"))


def test_every_skill_has_a_page_with_its_rulings_marked_as_ours(client):
    for skill in SKILLS:
        page = words(client.get(skill.get_absolute_url()))
        assert all(text in page for text in [skill.help, *skill.notes, *skill.rulings])
        assert page.count("Our ruling") == len(skill.rulings)
    deceivers = badge_names(client.get("/skills/deception/"))
    assert {"Lemke", "Memento-Mori"} <= set(deceivers)
    assert "Avis" not in deceivers


@pytest.mark.parametrize("url", ["/buttons/nobody/", "/sets/nothing/", "/skills/juggling/"])
def test_an_unknown_address_is_not_found(client, url):
    assert client.get(url).status_code == 404
