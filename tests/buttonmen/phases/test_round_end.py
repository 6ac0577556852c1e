from buttonmen import Pass, Phase, Surrender
from tests.support.notation import ANN, BOB, power, table


def test_each_round_starts_again_from_the_recipe():
    game = table("(6):5", "(4):2").play(power(0, on=0), rolls=[1, 6, 3])
    assert game.rows == ("(6):6", "(4):3")
    assert game.captured == ("", "")
    assert (game.position.round, game.position.wins) == (2, (1, 0))


def test_passes_do_not_carry_into_the_next_round():
    game = table("(6):2", "s(8):5").play(Pass()).play(Pass(), rolls=[2, 5])
    assert game.play(Pass()).waiting == (Phase.ATTACK, BOB)


def test_the_game_goes_to_the_first_player_with_enough_wins():
    game = table("(6):5", "(4):2", wins=(2, 2), round=5).play(power(0, on=0), rolls=[1])
    assert game.waiting == (Phase.OVER,)
    assert (game.position.winner, game.position.wins, game.position.round) == (ANN, (3, 2), 5)


def test_the_last_rounds_dice_stay_on_the_table():
    game = table("(6):5", "(4):2", wins_needed=(1, 1)).play(power(0, on=0), rolls=[1])
    assert (game.rows, game.captured) == (("(6):1", ""), ("(4):2", ""))


def test_each_side_plays_to_its_own_number_of_wins():
    game = table("(6):5", "(4):2", wins_needed=(3, 1), wins=(1, 0), round=2)
    game.play(power(0, on=0), rolls=[1, 1, 2])
    assert game.waiting == (Phase.ATTACK, ANN)
    game.play(Surrender())
    assert (game.position.winner, game.position.wins) == (BOB, (2, 1))


def test_round_200_is_played():
    game = table("(6):5", "(4):2", round=199).play(Surrender(), rolls=[1, 2])
    assert (game.position.round, game.position.phase) == (200, Phase.ATTACK)


def test_a_game_undecided_after_round_200_is_a_draw_whoever_leads():
    position = table("(6):5", "(4):2", wins=(0, 1), round=200).play(Surrender()).position
    assert (position.phase, position.winner, position.wins) == (Phase.OVER, None, (0, 2))


def test_round_200_can_win_the_game():
    game = table("(6):5", "(4):2", wins=(0, 2), round=200).play(Surrender())
    assert game.position.winner == BOB


def test_a_full_tie_in_round_200_ends_the_game():
    position = table("(6):5", "(4):2", round=199).play(Surrender(), rolls=[2, 2]).position
    assert (position.phase, position.winner, position.round) == (Phase.OVER, None, 200)
