from collections import Counter
from itertools import islice
from random import Random

import pytest

from buttonmen import Button, Phase, RandomChance, Rules, apply, catalogue, parse_recipe, start
from buttonmen.catalogue import (
    SPECIAL_BY_NAME,
    find,
    fold,
    playability,
    published_sets,
    shipped_sets,
)
from buttonmen.icons import ICONS, IN_ROUND
from buttonmen.random_play import random_action
from buttonmen.recipes import write_recipe
from buttonmen.specials import SPECIALS

SETS = {each.name: each.buttons for each in published_sets()}
BUTTONS = {button.name: button for each in published_sets() for button in each.buttons}


def test_how_many_of_the_published_buttons_play():
    playable = [button for button in BUTTONS.values() if not button.waits_for]
    assert (len(playable), len(BUTTONS), len(SETS)) == (419, 419, 66)


@pytest.mark.parametrize(
    ("name", "faction", "skills"),
    [
        ("The Core", "Downtown", set()),
        ("West Side", "West Side", {"Poison"}),
        ("The Delta", "The Delta", {"Shadow"}),
        ("Uptown", "The Hill", {"Rush"}),
    ],
)
def test_a_faction_has_fifteen_buttons_and_only_its_own_skill(name, faction, skills):
    (buttons,) = [each.buttons for each in published_sets() if each.faction == faction]
    assert buttons == SETS[name]
    assert len(buttons) == 15
    assert {
        skill for button in buttons for skill in playability.skill_names(button.recipe)
    } == skills


def test_all_eight_gaming_guardians_play_outside_tournaments():
    guardians = SETS["Gaming Guardians"]
    assert [(each.waits_for, each.tournament_legal) for each in guardians] == [("", False)] * 8
    assert find("Memento-Mori").recipe == "(6) (10) (10) ~[4](12) ~[4](20)"


def test_every_recipe_is_written_as_it_prints():
    for button in BUTTONS.values():
        if recipe := playability.without_awaited_skills(button.recipe):
            assert write_recipe(parse_recipe(recipe)) == recipe, button.name


def test_no_two_share_a_name_in_any_letter_case():
    buttons = [button for each in shipped_sets() for button in each.buttons]
    for named in (shipped_sets(), buttons):
        assert max(Counter(fold(each.name) for each in named).values()) == 1


def test_the_files_and_the_table_of_names_agree_on_specials():
    specials = {name: button.special for name, button in BUTTONS.items() if button.special}
    named = {name: key for name, key in SPECIAL_BY_NAME.items() if name in BUTTONS}
    assert named.items() <= specials.items()
    # Other programs play the rest without their special, or not at all.
    assert all(SPECIALS[key].is_extra for name, key in specials.items() if name not in named)


def test_a_button_played_without_its_special_says_which():
    assert sum(bool(button.ignored_special) for button in BUTTONS.values()) == 1
    assert "icon" in BUTTONS["Shadow Warriors"].ignored_special


def test_every_printed_icon_is_known_and_has_uses_if_it_acts_in_a_round():
    holders = [button for button in BUTTONS.values() if button.icon]
    assert (len(holders), {button.icon for button in holders}) == (34, set(ICONS))
    assert all(button.icon_uses for button in holders if ICONS[button.icon] in IN_ROUND)


@pytest.mark.parametrize("button_set", shipped_sets(), ids=lambda each: each.key)
def test_every_playable_button_finishes_a_game(button_set):
    for entry in button_set.buttons:
        luck, chance = Random(entry.name), RandomChance(1)
        position = start(
            [find(entry.name), find("Avis")], chance, Rules(wins_needed=(2, 2))
        ).position
        while position.to_act:
            seat = position.to_act[0]
            position = apply(position, seat, random_action(position, seat, luck), chance).position
        assert position.winner is not None, entry.name


@pytest.mark.parametrize(
    ("form", "seats", "each"),
    [("tag-team", 6, 1), ("fifth-wheel", 5, 1), ("royale", 2, 10), ("chaos", 5, 1)],
)
def test_every_playable_button_is_played_in_a_finished_game_of_every_format(form, seats, each):
    entries = (entry for button_set in shipped_sets() for entry in button_set.buttons)
    waiting = {entry.name: find(entry.name) for entry in entries if not entry.waits_for}
    spares, luck, chance = list(waiting.values()), Random(1), RandomChance(1)
    while waiting:
        buttons = iter(dict.fromkeys([*waiting.values(), *spares]))
        entrants = [list(islice(buttons, each)) for _ in range(seats)]
        position = start(entrants, chance, Rules(form, rounds=1)).position
        while position.to_act:
            for seat in position.seats:
                if seat.dice:  # one that stays on the bench has not been played
                    waiting.pop(seat.button.name, None)
            seat = position.to_act[0]
            position = apply(position, seat, random_action(position, seat, luck), chance).position
        assert position.phase is Phase.OVER


@pytest.mark.parametrize(
    ("typed", "button"),
    [
        (" aVIS ", Button("Avis", "(4) (4) (10) (12) (X)")),
        ("echo", Button("Echo", "", "echo")),
        ("random  vanilla", Button("Random Vanilla", "", "random-vanilla")),
    ],
)
def test_a_button_is_found_in_any_letter_case(typed, button):
    assert find(typed) == button


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Hamer", "There is no button called 'Hamer'. Did you mean Hammer"),
        ("squirrel", "Did you mean The Flying Squirrel"),
        ("0000", r"called '0000'\.$"),
    ],
)
def test_a_name_that_cannot_be_played_is_explained(name, message):
    with pytest.raises(LookupError, match=message):
        find(name)


def test_a_button_that_waits_for_a_rule_is_explained(monkeypatch):
    mayhem = catalogue.CatalogueButton("Mayhem", "P(6) (X)")
    monkeypatch.setattr(catalogue, "_buttons_by_name", lambda: {"mayhem": mayhem})
    with pytest.raises(LookupError, match=r"cannot be played yet\. It waits for the Full Auto"):
        find("mayhem")


def test_a_recipe_needs_its_codes_and_not_its_swing_letters():
    assert playability.skill_names("(X) (T,T) {h,zH}(S) A(4)") == [
        *("Armor", "Mighty", "Plasma", "Speed", "Weak")
    ]
    assert playability.waits_for("P(X) (P)") == "the Full Auto skill"
