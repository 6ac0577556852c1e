from contextlib import suppress
from random import Random

import pytest

from buttonmen import RecipeError, order, parse_recipe
from buttonmen.catalogue import published_sets
from buttonmen.lenient_recipes import tidy_recipe

PUBLISHED = [
    button.recipe
    for each in published_sets()
    for button in each.buttons
    if button.recipe and not button.waits_for
]


@pytest.mark.parametrize(
    "typed",
    [
        "4 4 10 12 X",
        "4,4,10,12,x",
        "4; 4; 10; 12; X;",
        "4, 4, 10, 12 and X.",
        "d4, d4, d10, d12, X",
        "D4 D4 D10 D12 dX",
        "d4,d4,d10,d12,(X)",
        "(4)(4)(10)(12)(x)",
        "(4),(4), (10) ,(12) X",
        " ( 4 )\u00a0(4)\t(10)\u202f\u200b(12)\r\n(X) ",
        "\uff08\uff14\uff09 (4) (10) (12) (X)",
    ],
)
def test_avis_can_be_typed_in_many_ways(typed):
    assert tidy_recipe(typed) == "(4) (4) (10) (12) (X)"


@pytest.mark.parametrize(
    ("typed", "recipe"),
    [
        ("(8, 12) (v, v) (c)", "(8,12) (V,V) (C)"),
        ("4 / 20 (6 / 8)", "(4/20) (6/8)"),
        ("d4 d6/d8 (8,12)", "(4) (6/8) (8,12)"),
        ("p(4)s(6)", "p(4) s(6)"),
        ("(4)p(6)s", "p(4) s(6)"),
        ("z(8) (4)s(6)", "z(8) (4) s(6)"),
        ("(X)!(6)", "(X)! (6)"),
        ("p(X)?s(6)", "p(X)? s(6)"),
        ("(4) R (6) S (8) U", "(4) (R) (6) (S) (8) (U)"),
        ("p4 s6 8z pX y!", "p(4) s(6) z(8) p(X) (Y)!"),
        ("pd4 d6", "p(4) (6)"),
        ("d(4) d(6)", "d(4) d(6)"),
        ("d(4), d(6)", "d(4) d(6)"),
        ("4 6 v v", "(4) (6) (V) (V)"),
        ("4 T 8", "(4) (T) (8)"),
        ("H (4) (X) ! (6)", "H(4) (X)! (6)"),
        ("{p, s}(10) ~[ 6 ]12 ~(20)", "{p,s}(10) ~[6](12) ~[4](20)"),
        ("!p(V)", "p(V)!"),
    ],
)
def test_a_sure_meaning_is_forgiven(typed, recipe):
    assert tidy_recipe(typed) == recipe


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "at least one die"),
        ("4 d6 8", "Die 2, d6: d is also the code of Stealth"),
        ("d(4) d6", "Die 2, d6: d is also the code of Stealth"),
        ("4 8,12 X", "Die 2, 8,12: this could be a twin or two dice"),
        ("4 20-Apr", "Die 2, 20-Apr: a die is a size"),
        ("8,12", "Die 1, 8,12: this could be a twin"),
        ("4 2d6", "Die 2, 2d6: write each die"),
        ("(8)(4)s(6)", "Die 2, (4)s(6): s could belong to either die"),
        ("p(4)s(6)z", "s could belong to either die"),
        ("!(X)!(Y)", "! could belong to either die"),
        ("(4) p (6)", "Die 2, p: this could be a die or Poison"),
        ("4 s 6", "Die 2, s: this could be a die or Shadow"),
        ("(4) H (6)", "Die 2, H: write these skills against"),
        ("(4) P(6)", "Letter case matters: Poison is p."),
        ("(4) (6 (8)", "Die 2, (6: a bracket is missing"),
        ("(4) (1 2)", "Die 2, (1 2): a size is"),
        ("4 4\N{SUPERSCRIPT TWO}", "Die 2"),
        ("4 100", "Die 2, 100: a size is"),
        ("(4) (q)", "Die 2, (Q): a size is"),
        ("Stark", "Die 1, Stark: a die is a size"),
        ("{}" * 200, "Die 1"),
        ("4 " * 12, "at most 11 dice"),
        ("(" * 100_000, "at most 149 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_doubt_or_a_fault_is_pointed_at(typed, message):
    with pytest.raises(RecipeError) as refusal:
        tidy_recipe(typed)
    assert message in str(refusal.value)


def test_a_published_recipe_survives_commas_and_loose_spaces():
    for recipe in PUBLISHED:
        assert tidy_recipe(recipe.replace(" ", " ,\u00a0").replace("(", "( ")) == recipe


def test_a_recipe_is_not_lengthened_past_the_limit():
    recipe = " ".join(["~pszcfHoqt(4)"] * 10)
    assert tidy_recipe(recipe) == recipe


def test_any_text_is_refused_or_made_valid_and_a_valid_recipe_keeps_its_dice():
    luck, valid = Random(0), 0
    pieces = [*order.SKILLS, *"()[]{},/;xX40", "{p,s}", *["(4)", "(X)", "(2,3)", " ", " "] * 8]

    def meaning(recipe):
        return [(die.form, set(die.skills), die.plasma, die.worth) for die in parse_recipe(recipe)]

    for _ in range(5000):
        typed = "".join(luck.choices(pieces, k=luck.randint(1, 7)))
        strict = tidy = None
        with suppress(RecipeError):
            strict = meaning(typed)
        with suppress(RecipeError):
            tidy = tidy_recipe(typed)
        if tidy:
            assert tidy_recipe(tidy) == tidy
        if strict:
            valid += 1
            assert meaning(tidy) == strict
    assert valid > 200
