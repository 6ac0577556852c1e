from buttonmen import Pass, Phase, Surrender
from tests.support.notation import ANN, BOB, power, table


def test_turns_alternate():
    game = table("(6):5 (6):1", "(6):2 (6):4").play(power(0, on=0), rolls=[6])
    assert game.waiting == (Phase.ATTACK, BOB)
    assert game.play(power(0, on=1), rolls=[1]).waiting == (Phase.ATTACK, ANN)


def test_a_player_who_can_attack_may_not_pass():
    game = table("(6):2 (6):3", "(6):5")
    assert Pass() not in game.moves()
    assert game.refusal(Pass()) == "You have an attack, so you cannot pass."


def test_a_player_with_no_attack_passes_and_rerolls_nothing():
    game = table("(6):2", "(6):5")
    assert game.moves() == [Pass()]
    assert game.play(Pass()).rows == ("(6):2", "(6):5")
    assert game.waiting == (Phase.ATTACK, BOB)


def test_two_passes_in_a_row_end_the_round():
    game = table("(6):2", "s(8):5", wins_needed=(1, 1)).play(Pass()).play(Pass())
    assert game.position.wins == (0, 1)


def test_an_attack_clears_the_run_of_passes():
    game = table("(6):1 (6):1", "(6):5").play(Pass()).play(power(0, on=0), rolls=[4])
    assert game.play(Pass()).waiting == (Phase.ATTACK, BOB)


def test_surrender_gives_up_the_round_whatever_the_score_but_not_the_game():
    position = table("(20):9", "(4):1").play(Surrender(), rolls=[1, 2]).position
    assert (position.wins, position.round, position.last_scores) == ((0, 1), 2, None)


def test_surrender_is_only_open_on_ones_own_turn():
    assert table("(6):2", "(6):5").refusal(Surrender(), BOB) == "It is not your turn."
