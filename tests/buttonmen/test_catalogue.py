from collections import Counter

import pytest

from buttonmen import parse_recipe
from buttonmen.catalogue import published_sets
from tests.support.notation import show

SETS = {each.name: each.buttons for each in published_sets()}
BUTTONS = [button for each in published_sets() for button in each.buttons]


@pytest.mark.parametrize(
    ("name", "count", "skills"),
    [("Soldiers", 13, ""), ("The Core", 15, ""), ("West Side", 15, "p"), ("The Delta", 15, "s")],
)
def test_a_set_has_all_its_buttons_and_only_its_own_skills(name, count, skills):
    dice = [die for button in SETS[name] for die in parse_recipe(button.recipe)]
    assert len(SETS[name]) == count
    assert {code for die in dice for code in die.skills} == set(skills)


def test_every_recipe_is_valid_and_written_as_it_prints():
    for button in BUTTONS:
        assert show(parse_recipe(button.recipe)) == button.recipe, button.name


@pytest.mark.parametrize("named", [published_sets(), BUTTONS], ids=["sets", "buttons"])
def test_no_two_share_a_name_in_any_letter_case(named):
    counts = Counter(each.name.casefold() for each in named)
    assert [name for name, count in counts.items() if count > 1] == []


def test_a_button_is_tournament_legal_unless_its_set_says_otherwise():
    banned = [button.name for button in SETS["Soldiers"] if not button.tournament_legal]
    assert banned == ["Changeling"]
