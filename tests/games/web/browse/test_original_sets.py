"""Our own sets and their fighters, in the catalogue's pages."""

import pytest
from django.core.exceptions import ValidationError

from accounts.portraits.addresses import cut_out_url
from games.models import Button, ButtonSet
from games.templatetags.original_sets import first_sentence
from tests.support.page_reading import links, words


@pytest.fixture
def fighter(db):
    return Button.objects.filter(set__published_as="night-shift").select_related("set").first()


def test_a_visitor_finds_a_fighter_from_the_front_page_or_the_catalogue(client, fighter):
    for path in ("/", "/buttons/"):
        assert 'href="/sets/#originals"' in client.get(path).text
    sets = client.get("/sets/").text
    group = sets.partition('id="originals"')[2].partition("</section>")[0]
    assert "Not tournament legal" in group
    assert "Soldiers" not in group
    assert group.count(fighter.set.get_absolute_url()) == 1
    assert sets.count(fighter.set.get_absolute_url()) == 1

    page = client.get(fighter.set.get_absolute_url())
    for text in (fighter.set.description, fighter.line, "so not tournament legal"):
        assert text in words(page)
    assert links(page)["Shadow dice"] == "/skills/shadow/"

    page = client.get(fighter.get_absolute_url())
    for text in (fighter.line, fighter.idea, "Not tournament legal"):
        assert text in words(page)
    assert cut_out_url(fighter.portrait) in page.text.partition("<h1>")[0]


def test_the_new_game_form_says_how_a_chosen_fighter_plays(ann, signed_in, fighter):
    assert fighter.idea in words(signed_in(ann).get(f"/games/new/preview/?button={fighter.pk}"))


def test_a_site_that_switches_them_off_does_not_mention_them(client, db):
    ButtonSet.objects.filter(is_original=True).update(enabled=False)
    for path in ("/", "/buttons/", "/sets/", "/sets/soldiers/", "/buttons/avis/"):
        assert "Dunnage" not in words(client.get(path))


@pytest.mark.parametrize(
    ("typed", "cause"), [("pomp", "with hyphens"), ("wig-calm-none-none-tan-teal", "no head 'wig'")]
)
def test_staff_are_told_what_is_wrong_with_a_portrait(fighter, typed, cause):
    fighter.portrait = typed
    with pytest.raises(ValidationError, match=cause):
        fighter.full_clean()


@pytest.mark.parametrize("first", ["Ask Mrs. Gantry.", "St. Ann is by P.S. 11.", "It is shut."])
def test_a_sets_card_has_its_first_sentence(first):
    assert first_sentence(f"{first} More follows. And more.") == first
