from collections import Counter
from functools import cache

import pytest

from buttonmen import Choose, RandomChance, Surrender, parse_recipe
from buttonmen.specials import SPECIALS
from tests.support.notation import ANN, new_game, show

PLAIN = {4, 6, 8, 10, 12, 20}
EVERY_CODE = set("+BbcDFfIJk&MH?mnopq%Gr#swzdg^t!v`h")
POOL = EVERY_CODE - set("+r`D!m%Fw")
SKILLED = {"mono": 1, "duo": 2, "tri": 3, "tetra": 4, "penta": 5}


@cache
def recipes(name):
    """Parsing refuses an invalid one, so every test here also shows that they are valid."""
    chance = RandomChance(1)
    return [parse_recipe(SPECIALS[f"random-{name}"].generate(chance)) for _ in range(300)]


def check_plain_and_sorted(rows, count):
    sizes = [[size for die in dice for size in die.halves] for dice in rows]
    assert all(len(each) == count and each == sorted(each) for each in sizes)
    assert {size for each in sizes for size in each} == PLAIN


def check_skills(name, count, pool):
    tallies = [Counter("".join(die.skills for die in recipe)) for recipe in recipes(name)]
    assert set().union(*tallies) == pool
    for tally in tallies:
        assert len(tally) == count
        assert tally == {code: 1 if code in "?&" else 2 for code in tally}


def test_vanilla_is_five_plain_dice():
    check_plain_and_sorted(recipes("vanilla"), 5)
    check_skills("vanilla", 0, set())


def test_soldiers_is_four_plain_dice_and_an_x():
    check_plain_and_sorted([recipe[:4] for recipe in recipes("soldiers")], 4)
    check_skills("soldiers", 0, set())
    assert {show(recipe[4:]) for recipe in recipes("soldiers")} == {"(X)"}


def test_anime_is_four_plain_dice_and_four_in_reserve_sorted_separately():
    check_plain_and_sorted([recipe[:4] for recipe in recipes("anime")], 4)
    check_plain_and_sorted([recipe[4:] for recipe in recipes("anime")], 4)
    for recipe in recipes("anime"):
        assert [die.skills for die in recipe] == [""] * 4 + ["r"] * 4


def test_fixed_has_chance_focus_or_stealth_on_two_of_five_dice():
    check_plain_and_sorted(recipes("fixed"), 5)
    check_skills("fixed", 1, set("cfd"))


def test_mixed_has_three_skills_from_the_pool_less_mood_and_mad():
    check_plain_and_sorted(recipes("mixed"), 5)
    check_skills("mixed", 3, POOL - set("?&"))


@pytest.mark.parametrize(("prefix", "count"), SKILLED.items())
def test_the_skilled_ones_are_four_plain_dice_a_swing_die_and_so_many_skills(prefix, count):
    found = recipes(f"{prefix}skill")
    check_plain_and_sorted([recipe[:4] for recipe in found], 4)
    check_skills(f"{prefix}skill", count, POOL)
    assert {die.form for recipe in found for die in recipe[4:]} == set("RSTUVWXYZ")
    assert not {code for recipe in found for die in recipe[:4] for code in die.skills} & set("?&")


def test_a_recipe_is_drawn_once_for_the_game_and_told_in_the_log():
    game = new_game("", "(6)", rolls=[20, 4, 8, 4], specials=("random-soldiers", ""))
    assert game.log == ["Ann's recipe for this game is (4) (4) (8) (20) (X)."]
    game.play(Choose({"X": 5}), rolls=[1] * 6).play(Surrender()).play(Choose({"X": 6}), [1] * 6)
    assert game.rows[ANN] == "(4):1 (4):1 (8):1 (20):1 (X=6):1"
