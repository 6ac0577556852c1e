import pytest

from buttonmen import Focus, Pass, Phase, Surrender, Teleport
from tests.support.notation import ANN, BOB, new_game, power, table

SWAP = Teleport(0, 0)


def test_the_opponent_gets_it_as_it_lies_and_the_die_received_gains_teleport_and_rerolls():
    game = table("Tp(4):3 (6):1", "s(20):19 (8):2").play(SWAP, rolls=[7])
    assert (game.rows, game.captured) == (("sT(20):7 (6):1", "p(4):3 (8):2"), ("", ""))
    assert game.waiting == (Phase.ATTACK, BOB)


def test_each_die_scores_for_whoever_holds_it():
    assert table("T(4):3", "(20):19").play(SWAP, rolls=[7]).scores == (10, 2)


def test_a_die_that_has_changed_hands_cannot_be_taken_again_that_round():
    game = table("T(4):3", "(20):19 T(6):1").play(SWAP, rolls=[7])
    assert game.refusal(Teleport(1, 0)) == "That die has already changed hands this round."
    assert game.play(Pass()).refusal(SWAP) == "That die has already changed hands this round."


def test_the_die_received_can_be_swapped_on_for_one_that_has_not_moved():
    game = table("T(4):3", "(20):19 (6):1").play(SWAP, rolls=[7]).play(Pass())
    assert game.play(Teleport(0, 1), rolls=[2]).rows == ("T(6):2", "(4):3 (20):7")


def test_no_attack_skill_acts():
    game = table("TJn%G(4):3 o(6):1", "^JG(X=9)!:8").play(SWAP, rolls=[7])
    assert (game.rows, game.again) == (("^JGT(X=9)!:7 o(6):1", "Jn%G(4):3"), False)


def test_the_reroll_is_an_ordinary_one():
    assert table("T(4):3", "H(8):8").play(SWAP, rolls=[7]).rows[ANN] == "HT(10):7"
    assert table("T(4):3", "k(8):8").play(SWAP).rows[ANN] == "kT(8):8"


def test_a_wildcard_draws_from_its_new_holders_deck():
    game = table("T(4):3", "(C):8").play(SWAP, rolls=[7])
    assert [seat.drawn for seat in game.position.seats] == [(7,), ()]


def test_stealth_and_insult_are_no_protection():
    assert SWAP in table("T(4):3", "dI(20):19").moves()


@pytest.mark.parametrize(("own", "target"), [("T(4):3", "`(8):8"), ("T`(4):4", "(8):8")])
def test_a_warrior_neither_goes_nor_is_taken(own, target):
    assert table(own, target).refusal(SWAP) == "A Warrior cannot be swapped until it is in play."


def test_a_dizzy_die_can_go_and_arrives_recovered():
    game = new_game("Tf(8)", "(6)", rolls=[6, 3]).play(Focus({0: 2})).play(SWAP, rolls=[1])
    assert game.moves(BOB) == [power(0, on=0)]


def test_it_never_bars_a_pass_and_is_open_beside_an_attack():
    assert table("T(4):3", "(20):19").moves() == [SWAP, Pass()]
    assert table("T(4):3", "(20):2").moves() == [power(0, on=0), SWAP]


def test_it_clears_the_run_of_passes():
    game = table("T(4):3", "(20):19", passes=1).play(SWAP, rolls=[7]).play(Pass())
    assert (game.position.round, game.waiting) == (1, (Phase.ATTACK, ANN))


def test_all_dice_go_home_for_the_next_round():
    game = table("T(4):3", "(20):19").play(SWAP, rolls=[7]).play(Surrender(), rolls=[1, 2])
    assert game.rows == ("T(4):1", "(20):2")
    assert SWAP in game.moves()


def test_only_a_teleport_die_on_the_table_can_be_swapped():
    game = table("(4):3", "(20):19")
    assert game.refusal(SWAP) == "Only a Teleport die can be swapped."
    assert game.refusal(Teleport(0, -1)) == "That die is not on the table."
