from buttonmen import Choose
from tests.support.notation import ANN, new_game


def test_his_t_cannot_be_12():
    game = new_game("(11) (T)", "(4)", specials=("black-jack", ""))
    assert [move.swing["T"] for move in game.moves(ANN)] == list(range(2, 12))
    assert game.refusal(Choose({"T": 12}), ANN) == "This button's T cannot be 12."
