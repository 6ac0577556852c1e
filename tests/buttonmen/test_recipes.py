import pytest

from buttonmen import RecipeError, parse_recipe
from tests.support.notation import new_game, show

BRACKETS = "a die is one pair of brackets, like (6) or p(X)."
OPTIONS = "an option die is exactly two sizes from 0 to 99, like (4/20)."
WORTH = "a Deception die's worth is a whole number from 0 to 99, like ~[4](20)."
SQUARE = "square brackets follow a ~ outside any braces, like ~[4](20)."
SETS = "the braces list two or more different sets of skills, like {p,s}."
BRACES = "a Plasma die has one pair of braces, like {p,s}(10)."
NEVER_TURBO = [
    ("M", "Maximum"),
    ("m", "Morphing"),
    ("D", "Doppelganger"),
    ("?", "Mood"),
    ("&", "Mad"),
    ("k", "Konstant"),
]
SIZE = (
    "a size is a whole number from 0 to 99, or one of the letters P, R, S, T, U, V, W, X, Y and Z."
)


def complaint(recipe):
    with pytest.raises(RecipeError) as refused:
        parse_recipe(recipe)
    return str(refused.value)


@pytest.mark.parametrize(
    "recipe",
    [
        "(4) (4) (10) (12) (X)",
        "(0) (1) (99)",
        "(4/20) (20/4) (0/99)",
        "(8,12) (V,V) (1,Y) (Y,1) (0,4)",
        "f(6) s(X) p(4/20) g(2,2) psgf(8) f(0)",
        "p(V)! v(X,X)? (4/20)& (6)! H(X)! B(4/8)! (C) +(6)",
        "p{hs,H}(12) ~[4](20) T(8) E(6)",
        "(P) (R) (S) (T) (U) (V) (W) (X) (Y)",
    ],
)
def test_a_recipe_prints_as_it_was_written(recipe):
    assert show(parse_recipe(recipe)) == recipe


def test_codes_may_stand_on_either_side_of_the_brackets():
    assert parse_recipe("(6)ps p(6)s") == parse_recipe("ps(6) ps(6)")


def test_turbo_mood_and_mad_print_after_the_brackets_and_the_rest_before():
    written = "!p(V) (5)t^ o(U)rIt! v?(X,X) &(Y) gr(Y){p,h}"
    assert show(parse_recipe(written)) == "p(V)! t^(5) orIt(U)! v(X,X)? (Y)& gr{p,h}(Y)"


@pytest.mark.parametrize("recipe", ["+(4)", "+(4) (6)", "(4) +(6) (8)", "(4) +(6) +(8)"])
def test_an_auxiliary_die_is_the_only_one_and_comes_last_but_not_first(recipe):
    assert complaint(recipe).endswith("a recipe can have one Auxiliary die, after all the others.")


def test_any_white_space_separates_dice():
    assert show(parse_recipe("  (4)\t(6)\r\n\r\n(X)\N{NO-BREAK SPACE}(8) ")) == "(4) (6) (X) (8)"


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        *((word, BRACKETS) for word in ["6", "(6", "6)", "((6))", "(4)(6)"]),
        *((word, SIZE) for word in ["()", "(100)", "(06)", "(-1)", "(1.5)", "(4,)", "(X=7)"]),
        *((word, SIZE) for word in ["(Q)", "(x)", "(XX)", "(\N{FULLWIDTH DIGIT SIX})"]),
        *((word, OPTIONS) for word in ["(4/6/8)", "(4/X)", "(4/6,6)", "(4/)", "(4/100)"]),
        ("(2,2,2,2,2,2,2)", "a twin die can have at most 6 parts."),
        ("(X,Y)", "the halves of a twin cannot have different swing letters."),
        ("pp(6)", "it has Poison twice."),
        ("s(6)s", "it has Shadow twice."),
        ("e(6)", "no skill has the code e."),
        ("P(6)", "P is the code of Full Auto, which cannot be played yet."),
        ("(C,6)", "a Wildcard cannot be half of a twin."),
        ("(C/6)", OPTIONS),
        ("Dm(6)", "a die cannot be both Doppelganger and Morphing."),
        *((f"{code}(X)!", f"a die cannot be both Turbo and {name}.") for code, name in NEVER_TURBO),
        *(
            (f"{code}({form})!", f"only a swing or option die can be both Turbo and {name}.")
            for code, name in [("H", "Mighty"), ("h", "Weak"), ("B", "Berserk")]
            for form in ["6", "4,4"]
        ),
        *((word, WORTH) for word in ["~[](6)", "~[X](6)", "~[100](6)", "~[-1](6)"]),
        *((word, SQUARE) for word in ["[4](6)", "p[4](6)", "{~[6],p}(8)"]),
        ("~[1(20)2]", "the [ must be closed before the size."),
        ("{p(6),s}", "the { must be closed before the size."),
        *((word, SETS) for word in ["{}(6)", "{p}(6)", "{p,}(6)", "{ps,sp}(6)"]),
        *((word, BRACES) for word in ["{p,s}{z,n}(6)", "p}(6)", "(6){p,s"]),
        ("p{p,s}(6)", "it has Poison twice."),
        ("{p,M}(X)!", "a die cannot be both Turbo and Maximum."),
        ("{p,r}(6)", "Reserve goes outside the braces."),
        ("{p,O}(6)", "Giant Sized goes outside the braces."),
        ("{p,+}(6)", "Auxiliary goes outside the braces."),
        ("f(0,4)", "a Focus twin cannot have a half of size 0."),
        ("f(X,0)", "a Focus twin cannot have a half of size 0."),
    ],
)
def test_an_invalid_die_is_named_with_its_fault(word, reason):
    assert complaint(f"(4) {word} (8)") == f"Die 2, {word}: {reason}"


@pytest.mark.parametrize("recipe", ["", " \n"])
def test_a_recipe_needs_a_die(recipe):
    assert complaint(recipe) == "A recipe needs at least one die."


def test_a_recipe_has_at_most_eleven_dice():
    assert len(parse_recipe("(4) " * 11)) == 11
    assert complaint("(4) " * 12) == "A recipe can have at most 11 dice, not 12."


def test_a_recipe_is_shorter_than_150_characters():
    assert show(parse_recipe("(4)".ljust(149))) == "(4)"
    assert complaint("(4)".ljust(150)) == "A recipe can be at most 149 characters long."


@pytest.mark.parametrize(
    "forty", ["(40)", "(X) (X)", "(X,X)", "(10,Z)", "(40/2)", "(2/40)", "(C) (C)", "r(20) +(20)"]
)
def test_a_recipe_has_at_most_200_sides_with_every_die_at_its_largest(forty):
    assert parse_recipe(f"(80) (80) {forty}")
    assert complaint(f"(80) (81) {forty}") == (
        "A recipe can have at most 200 sides in all, and this can reach 201."
    )


def test_a_game_cannot_start_from_an_invalid_recipe():
    with pytest.raises(RecipeError, match=r"Die 1, \(Q\)"):
        new_game("(6)", "(Q)")
