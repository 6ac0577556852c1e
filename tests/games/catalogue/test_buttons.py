"""The `Button` model and its queries."""

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from buttonmen import order
from games.models import Button, ButtonSet
from tests.support.games import text
from tests.support.unplayable import unplayable_button


def names(buttons):
    return {button.name for button in buttons}


def test_a_set_that_is_switched_off_leaves_every_list(ann):
    ButtonSet.objects.filter(name="Soldiers").update(enabled=False)
    buttons = Button.objects
    for found in (buttons.listed(), buttons.usable_by(ann), buttons.for_random_draw()):
        assert names(found) & {"Avis", "Delia"} == {"Delia"}


def test_a_waiting_button_is_listed_but_cannot_be_chosen(ann):
    unplayable_button()
    assert {"Mayhem"} <= names(Button.objects.listed())
    assert not {"Mayhem"} & names(Button.objects.usable_by(ann))


def test_a_random_draw_leaves_out_dead_guy_and_the_generators(db):
    left_out = names(Button.objects.playable()) - names(Button.objects.for_random_draw())
    assert left_out == {"Dead Guy"} | names(Button.objects.filter(set__name="Random recipes"))


def test_a_workshop_button_is_its_authors_alone_and_takes_no_special_from_its_name(ann, bob):
    mine = Button.objects.create(author=ann, name="Giant", recipe="(4)")
    mine.full_clean()
    assert mine in Button.objects.usable_by(ann)
    assert mine not in Button.objects.usable_by(bob) | Button.objects.listed()
    copy = mine.copy()
    assert (copy.set, copy.special, copy.is_workshop) == ("Workshop", "", True)
    assert not mine.tournament_legal


def test_a_name_is_taken_in_any_letter_case_of_any_script(ann, bob):
    Button.objects.create(author=ann, name="Émile", recipe="(4)")
    Button(author=bob, name="éMILE", recipe="(4)").full_clean()
    again = Button(author=ann, name=" éMILE", recipe="(4)")
    with pytest.raises(ValidationError, match="already has a button of that name"):
        again.full_clean()
    with pytest.raises(IntegrityError):
        again.save()


def test_every_name_gets_an_address_of_its_own_that_outlives_a_renaming(db):
    soldiers = ButtonSet.objects.get(name="Soldiers")
    made = [
        Button.objects.create(set=soldiers, name=name, recipe="(4)")
        for name in ("侍", "!!!", "Avis!")
    ]
    made[2].name = "Hertz"
    made[2].save()
    assert [button.slug for button in made] == ["button", "button-2", "avis-2"]


def test_a_search_by_skill_minds_case_and_braces_and_follows_an_edit(ann):
    def skills():
        mine = Button.objects.filter(author=ann)
        return {skill.name for skill in order.ALL_SKILLS if mine.with_skill(skill).exists()}

    button = Button.objects.create(author=ann, name="Mine", recipe="h(T) {p,z}(S)")
    assert skills() == {"Weak", "Plasma", "Poison", "Speed"}
    button.recipe = "H(4)"
    button.save(update_fields=["recipe"])
    assert skills() == {"Mighty"}


def test_a_button_without_an_ordinary_recipe_has_a_page(db, client):
    for button in Button.objects.exclude(waits_for="", special=""):
        assert button.name in text(client.get(button.get_absolute_url()))
