"""Our own fighters. `test_catalogue.py` plays a game with each, and checks that no name repeats."""

import csv
import json
import re
from collections import Counter

import pytest

from accounts.portraits.features import Portrait
from buttonmen import parse_recipe
from buttonmen.catalogue import fold, original_sets, published_sets
from buttonmen.catalogue.playability import skill_names
from buttonmen.dice import SWING_SIZES
from buttonmen.order import ALL_SKILLS
from buttonmen.recipes import write_recipe
from learning.campaign.opponents import all_opponents
from tests.support.selection import SHARED

FIGHTERS = [fighter for each in original_sets() for fighter in each.buttons]
SKILL_NAMES = {skill.name for skill in ALL_SKILLS}


def dice_of(recipe):
    """Return what two recipes share if only the order of their dice and codes differs."""
    return tuple(
        sorted(
            (re.search(r"\(.*\)", die)[0], "".join(sorted(re.sub(r"\(.*\)", "", die))))
            for die in recipe.split()
        )
    )


def repeated(things):
    return [thing for thing, count in Counter(things).items() if count > 1]


def test_there_are_21_sets_of_12():
    assert [len(each.buttons) for each in original_sets()] == [12] * 21


def test_every_recipe_plays_and_is_written_as_it_prints():
    for fighter in FIGHTERS:
        assert (fighter.waits_for, fighter.special) == ("", ""), fighter.name
        assert write_recipe(parse_recipe(fighter.recipe)) == fighter.recipe


def test_no_recipe_is_another_shipped_buttons():
    ours = [dice_of(fighter.recipe) for fighter in FIGHTERS]
    published = {dice_of(button.recipe) for each in published_sets() for button in each.buttons}
    assert repeated([*ours, *published]) == []


def test_no_name_is_a_campaign_opponents():
    taken = {fold(opponent.name) for opponent in all_opponents().values()}
    assert [fighter.name for fighter in FIGHTERS if fold(fighter.name) in taken] == []


@pytest.mark.shared
def test_no_name_or_recipe_is_in_the_buttonweavers_list():
    listed = json.loads((SHARED / "buttons" / "loadButtonData.json").read_text())["data"]
    names = {fold(re.sub(r" \(.*\)$", "", button["buttonName"])) for button in listed}
    recipes = {dice_of(button["recipe"]) for button in listed}
    assert [each.name for each in FIGHTERS if fold(each.name) in names] == []
    assert [each.name for each in FIGHTERS if dice_of(each.recipe) in recipes] == []
    sets = {fold(button["buttonSet"]) for button in listed}
    assert [each.name for each in original_sets() if fold(each.name) in sets] == []


@pytest.mark.shared
def test_no_name_is_in_button_men_onlines_list():
    rows = csv.DictReader((SHARED / "buttons" / "win-rates.csv").read_text().splitlines())
    names = {fold(row["button"].partition(" (")[0]) for row in rows}
    assert "avis" in names
    assert [each.name for each in FIGHTERS if fold(each.name) in names] == []


def test_everyone_has_words_and_a_face_of_their_own():
    assert all(each.description for each in original_sets())
    assert all(fighter.line and fighter.idea and fighter.portrait for fighter in FIGHTERS)
    assert repeated(text for each in FIGHTERS for text in (each.line, each.idea)) == []
    assert repeated(Portrait.from_seed(each.name, each.portrait) for each in FIGHTERS) == []


def test_every_fighter_has_a_skill_that_their_set_is_about():
    for each in original_sets():
        assert 1 <= len(each.skills) <= 2, each.name
        used = {fighter.name: set(skill_names(fighter.recipe)) for fighter in each.buttons}
        assert [name for name, skills in used.items() if skills.isdisjoint(each.skills)] == []
        assert set(each.skills) <= set().union(*used.values()), each.name


def test_an_idea_names_only_skills_that_the_recipe_has():
    for fighter in FIGHTERS:
        named = {name for name in SKILL_NAMES if re.search(rf"\b{name}s?\b", fighter.idea)}
        has = set(skill_names(fighter.recipe))
        attacks = {"Shadow"} if "Queer" in has else set()
        assert named <= has | attacks, fighter.name


def test_between_them_they_have_every_skill_and_kind_of_die():
    assert {name for each in FIGHTERS for name in skill_names(each.recipe)} == SKILL_NAMES
    recipes = " ".join(fighter.recipe for fighter in FIGHTERS)
    assert set(re.findall(r"\(([A-Z])\)", recipes)) >= SWING_SIZES.keys() - {"R"}
    for shape in (r"\(\d+/\d+\)", r"\(\d+,\d+\)", r"\(R,R\)"):
        assert re.search(shape, recipes), shape
