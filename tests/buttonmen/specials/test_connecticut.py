import pytest

from buttonmen import Choose
from tests.support.notation import ANN, new_game, power


@pytest.mark.parametrize(
    ("special", "rolls", "after"),
    [("connecticut", [20, 17], "(4/20=20)?:17"), ("", [3], "(4/20=4)?:3")],
)
def test_only_its_mood_option_die_draws_a_size(special, rolls, after):
    game = new_game("(4/20)? (1)", "(4) (4)", specials=(special, ""))
    game.play(Choose(options=(4,)), rolls=[4, 1, 2, 2]).play(power(0, on=0), rolls)
    assert game.rows[ANN] == f"{after} (1):1"
