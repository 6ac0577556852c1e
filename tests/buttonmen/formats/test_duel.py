from buttonmen import Pass
from tests.support.notation import BOB, power, table


def test_a_kept_die_scores_half_its_size_and_half_points_count():
    assert table("(X=7):1 (4):4", "(4,5):2 (4/20=20):3 (0):0").scores == (5.5, 14.5)


def test_a_captured_die_scores_its_whole_size():
    game = table("(6):5", "(X=7):2 (4):4").play(power(0, on=0), rolls=[1])
    assert game.scores == (3 + 7, 2)


def test_half_a_point_wins_a_round():
    game = table("(7):1", "s(6):5").play(Pass()).play(Pass(), rolls=[1, 2])
    assert (game.position.wins, game.position.last_scores) == ((1, 0), (7, 6))


def test_equal_scores_are_a_draw_that_counts_for_neither():
    game = table("(6):1", "s(6):5", wins_needed=(1, 1)).play(Pass()).play(Pass(), rolls=[1, 2])
    assert (game.position.wins, game.position.draws, game.position.round) == ((0, 0), 1, 2)


def test_taking_the_last_die_ends_the_round_but_the_score_decides_it():
    game = table("(20):1 (4):1", "(4):2", wins_needed=(1, 1), to_act=(BOB,))
    game.play(power(0, on=0), rolls=[1]).play(power(0, on=0), rolls=[3])
    assert game.scores == (2 + 4, 20)
    assert game.position.winner == BOB
