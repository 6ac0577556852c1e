"""Dark Crystal, Silver Millennium, Alter and Morph."""

from buttonmen import Answer, Phase, Reserve, Surrender
from tests.support.icons import after_loss, options, recipes, uses_left
from tests.support.notation import ANN, BOB


def test_dark_crystal_removes_a_die_for_the_game_and_no_reserve_die_comes_in():
    game = after_loss("(4) r(6)", "(8) (20) r(10)", "dark-crystal")
    assert options(game) == ["(8)", "(20)"]
    game.play(Answer("Dark Crystal", (1,)), rolls=[1, 8])
    assert game.log[0] == "Ann removed Bob's (20) for the game: Dark Crystal."
    assert (game.rows, recipes(game)) == (("(4):1", "(8):8"), ("(4) r(6)", "(8) r(10)"))
    assert game.play(Surrender()).moves() == [Reserve(None), Reserve(1)]


def test_declining_dark_crystal_leaves_the_reserve_choice():
    game = after_loss("(4) r(6)", "(8) (20)", "dark-crystal").play(Answer("Dark Crystal"))
    assert (game.moves(), uses_left(game)) == ([Reserve(None), Reserve(1)], 1)


def test_dark_crystal_spares_the_last_die_and_those_from_reserve():
    assert options(after_loss("(4) r(6)", "(8)", "dark-crystal")) == []
    game = after_loss("(4)", "(8) (20) r(20) r(10)", "dark-crystal", loser=BOB)
    game.play(Reserve(2), rolls=[1, 8, 8, 8]).play(Surrender())
    assert options(game) == ["(8)", "(20)"]


def test_silver_millennium_is_spent_only_on_two_dice():
    start = ("(4) r(6) r(8) r(10)", "(20)", "silver-millennium")
    game = after_loss(*start).play(Answer("Silver Millennium", (0, 2)), rolls=[1, 1, 1, 9])
    assert game.log[0] == "Ann brought in (6) and (10) from reserve: Silver Millennium."
    assert (recipes(game)[ANN], uses_left(game)) == ("(4) (6) r(8) (10)", 0)
    game = after_loss(*start).play(Answer("Silver Millennium", (1,)), rolls=[1, 1, 9])
    assert (recipes(game)[ANN], uses_left(game)) == ("(4) r(6) (8) r(10)", 1)


def test_alter_is_open_to_the_winner_who_keeps_the_other_sizes():
    game = after_loss("(4) (X=7) r(10) r(Y=3)", "(20)", "alter", loser=BOB)
    assert options(game) == ["(4) for (10)", "(X) for (10)"]
    game.play(Answer("Alter", (0,)), rolls=[1, 2, 9])
    assert (game.rows[ANN], recipes(game)[ANN]) == ("(10):1 (X=7):2", "(10) (X) r(4) r(Y)")
    assert uses_left(game) == 0


def test_alter_takes_out_only_a_starting_die_and_declining_keeps_it():
    game = after_loss("(4) r(6) r(X=4)", "(20)", "alter").play(Reserve(1))
    assert options(game) == ["(4) for (X)"]
    game.play(Answer("Alter"), rolls=[1, 1, 9])
    assert (game.waiting, uses_left(game)) == ((Phase.ATTACK, ANN), 1)


def test_alter_is_not_offered_again_after_a_tied_opening_roll():
    game = after_loss("(4) r(6)", "(20)", "alter", loser=BOB)
    assert game.play(Answer("Alter"), rolls=[1, 1, 1, 2]).waiting == (Phase.ATTACK, ANN)


def test_morph_exchanges_any_number_after_the_reserve_die():
    game = after_loss("(4) (4) r(10) r(12) r(20)", "(20)", "morph", uses=None).play(Reserve(2))
    assert options(game) == ["(4) for (12)", "(4) for (20)", "(10) for (12)", "(10) for (20)"]
    game.play(Answer("Morph", (1,)))
    assert game.log == ["Ann exchanged (4) for (20) from reserve: Morph."]
    game.play(Answer("Morph", (0,)), rolls=[1, 1, 1, 9])
    assert recipes(game)[ANN] == "(12) (20) (10) r(4) r(4)"


def test_morph_is_not_for_the_winner():
    game = after_loss("(4) r(10)", "(20)", "morph", loser=BOB, uses=None, rolls=[1, 9])
    assert game.waiting == (Phase.ATTACK, ANN)
