from buttonmen import Pass
from tests.support.notation import ANN, BOB, power, table


def test_a_kept_poison_die_costs_its_whole_size():
    assert table("p(X=7):1 (4):1", "p(4,6):5").scores == (-7 + 2, -10)


def test_a_captured_poison_die_costs_its_captor_half_its_size():
    game = table("(6):5", "p(X=7):2 (4):4").play(power(0, on=0), rolls=[1])
    assert game.scores == (3 - 3.5, 2)


def test_what_a_poison_die_captures_scores_as_usual():
    game = table("p(6):5", "(20):2 (4):4").play(power(0, on=0), rolls=[1])
    assert game.scores == (-6 + 20, 2)


def test_a_poison_die_must_be_taken_even_if_that_loses_the_round():
    game = table("(4):3", "p(20):2", wins_needed=(1, 1))
    assert game.moves() == [power(0, on=0)]
    assert game.play(power(0, on=0), rolls=[1]).position.winner == BOB


def test_the_less_negative_score_wins():
    game = table("p(4):1", "ps(6):5", wins_needed=(1, 1)).play(Pass()).play(Pass())
    assert (game.scores, game.position.winner) == ((-4, -6), ANN)
