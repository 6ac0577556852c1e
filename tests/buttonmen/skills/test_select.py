import pytest

from buttonmen import Answer, Auxiliary, Choose, Phase, Surrender
from buttonmen.phases.asking import open_question
from tests.support.notation import ANN, BOB, new_game

FOUR = "(1) (1) (1) (1)"


def select(*picks):
    return Answer("Select", picks)


@pytest.mark.parametrize(("others", "count"), [(2, 3), (3, 2), (4, 1), (5, 1), (6, 1)])
def test_as_many_play_as_make_five_dice_and_at_least_one(others, count):
    game = new_game("(1) " * others + "U(4) U(6) U(8) U(10)", "(6)")
    question = open_question(game.position, ANN)
    assert (question.fewest, question.most, len(question.options)) == (count, count, 4)


def test_nothing_is_asked_if_all_of_them_fit():
    assert new_game("(4) U(6) U(8)", "(6)", [1, 2, 3, 4]).waiting == (Phase.ATTACK, ANN)


def test_an_accepted_auxiliary_die_counts_towards_the_five():
    game = new_game("(1) (1) U(4) U(6) U(8) +(2)", "(6)")
    game.play(Auxiliary(True), seat=ANN).play(Auxiliary(True))
    assert open_question(game.position, ANN).most == 2


def test_the_loser_picks_again():
    game = new_game(f"{FOUR} U(4) U(20)", "(6)").play(select(1), rolls=[1, 1, 1, 1, 17, 5])
    assert game.rows[ANN].endswith("(1):1 U(20):17")
    game.play(Surrender()).play(select(0), rolls=[1, 1, 1, 1, 3, 5])
    assert game.rows[ANN].endswith("(1):1 U(4):3")


def test_only_the_dice_picked_are_sized():
    game = new_game(f"{FOUR} U(X) U(4/8)", "(6)").play(select(1))
    assert game.moves() == [Choose(options=(4,)), Choose(options=(8,))]


def test_others_see_the_same_at_each_step_even_if_one_pick_leaves_nothing_to_size():
    def seen(*moves):
        game = new_game(f"{FOUR} U(X) U(8)", "(X)")
        return [(game.play(m, seat=ANN).position.view_for([BOB]), game.events) for m in moves]

    assert seen(select(0), Choose({"X": 9})) == seen(select(1), Choose())
