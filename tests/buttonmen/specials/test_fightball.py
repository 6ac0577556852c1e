from buttonmen import Answer, Auxiliary, BringIn, Button, Phase, Surrender
from buttonmen.phases.asking import open_question
from tests.support.notation import ANN, BOB, new_game, started

SEVEN = "(2) (4) (6) (8) (10) (12) (20)"
SMALL, LARGE = Answer("Fightball", (0, 1, 2, 3, 4)), Answer("Fightball", (2, 3, 4, 5, 6))


def fightball(against="(6)", special="", **rules):
    return new_game(SEVEN, against, specials=("fightball", special), **rules)


def sizes(game, seat=ANN):
    return [die.size for die in game.position.seats[seat].dice]


def test_five_dice_are_picked_at_the_start_and_after_a_loss():
    game = fightball()
    assert game.refusal(Answer("Fightball", (0, 1))) == "Pick 5, not 2."
    assert sizes(game.play(SMALL, rolls=[1] * 5 + [6])) == [2, 4, 6, 8, 10]
    assert sizes(game.play(Surrender()).play(LARGE, rolls=[1] * 5 + [6])) == [6, 8, 10, 12, 20]


def test_the_winner_keeps_the_same_five_unless_play_is_casual():
    rolls = [2] * 5 + [1]
    game = fightball().play(LARGE, rolls).play(Surrender(), rolls)
    assert (game.position.round, sizes(game)) == (2, [6, 8, 10, 12, 20])
    casual = fightball(casual=True).play(LARGE, rolls).play(Surrender())
    assert casual.waiting == (Phase.CHOOSE, ANN)


def test_the_pick_is_secret_while_the_opponent_chooses_sizes():
    small, large = (fightball("(X)").play(answer, seat=ANN) for answer in (SMALL, LARGE))
    assert small.waiting == (Phase.CHOOSE, BOB)
    assert small.position.view_for([BOB]) == large.position.view_for([BOB])
    assert small.log == large.log == ["Ann made a secret choice."]


def test_an_auxiliary_die_plays_as_well_as_the_five():
    game = fightball("(6) +(30)").play(Auxiliary(True), seat=ANN).play(Auxiliary(True))
    assert len(open_question(game.position, ANN).options) == 7
    assert sizes(game.play(SMALL, rolls=[1] * 5 + [2] * 3)) == [2, 4, 6, 8, 10, 30]


def test_a_copy_of_the_recipe_plays_every_die():
    game = fightball(special="echo").play(SMALL, rolls=[1] * 5 + [2] * 7)
    assert len(sizes(game, BOB)) == 7


def test_in_a_royale_the_five_are_picked_when_the_button_comes_in():
    bench = [Button("Seven", SEVEN, "fightball"), Button("One", "(8)")]
    game = started("royale", bench, bench).play(BringIn(0), seat=ANN).play(BringIn(1))
    assert sizes(game.play(LARGE, rolls=[1] * 5 + [6])) == [6, 8, 10, 12, 20]
