import pytest

from buttonmen import parse_recipe
from buttonmen.recipe_sizes import possible_totals


@pytest.mark.parametrize(
    ("recipe", "totals"),
    [
        ("(4) (6,6)", [16]),
        ("(4) (6/12) (2/8)", [12, 18, 24]),
        ("(1) (V) (V,V)", [19, 22, 25, 28, 31, 34, 37]),
        ("(2,V) (1/20)", [*range(9, 16), *range(28, 35)]),
    ],
)
def test_each_possible_total_is_listed_once(recipe, totals):
    assert possible_totals(parse_recipe(recipe)) == totals
