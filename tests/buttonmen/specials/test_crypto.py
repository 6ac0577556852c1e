from random import Random

from buttonmen import Answer, Choose, Phase, Resign, Surrender, open_questions
from buttonmen.computer import PLAYERS
from tests.support.notation import ANN, BOB, CY, attack, new_game, power, show, started


def labels(game, seat=ANN):
    (question,) = open_questions(game.position, seat)
    return [option.label for option in question.options]


def pick(game, words, rolls=(), seat=ANN):
    (question,) = open_questions(game.position, seat)
    at = next(at for at, label in enumerate(labels(game, seat)) if words in label)
    return game.play(Answer(question.asker, (at,)), rolls, seat)


def crypto(ann="(6) (8)", bob="(10) (12)", **rules):
    return new_game(ann, bob, specials=("crypto", ""), **rules)


def test_the_extra_die_plays_for_one_round():
    game = crypto()
    assert (game.waiting, len(labels(game))) == ((Phase.BEFORE_SIZES, ANN), 5)
    pick(game, "extra", rolls=[5, 5, 1, 2, 2])
    assert game.log[0] == "Ann chose an extra (1): Crypto."
    assert (game.rows[ANN], game.waiting) == ("(6):5 (8):5 (1):1", (Phase.ATTACK, ANN))
    assert pick(game.play(Surrender()), "sizes", rolls=[1, 1, 2, 2]).rows[ANN] == "(6):1 (8):1"


def test_no_trick_comes_again_until_all_are_used():
    game, offered = crypto(wins_needed=(5, 5)), []
    for number, trick in enumerate(["sizes", "Trip", "halving", "no score", "extra"]):
        offered.append(len(labels(game)))
        ann, bob = ([1, 1], [9, 9]) if number % 2 else ([6, 6], [1, 1])
        pick(game, trick, rolls=[*ann, *[1] * (trick == "extra"), *bob])
        if game.position.phase is Phase.MID_ROUND:
            pick(game, "(6)")
        game.play(Surrender())
    assert [*offered, len(labels(game))] == [5, 4, 3, 2, 1, 5]


def test_halving_rounds_up_and_comes_before_the_initiative():
    game = pick(crypto(), "halving", rolls=[5, 8, 4, 11])
    assert (game.waiting, len(labels(game))) == ((Phase.MID_ROUND, ANN), 4)
    pick(game, "your (6)")
    assert (game.rows[ANN], game.waiting) == ("(6):3 (8):8", (Phase.ATTACK, ANN))

    game = pick(pick(crypto(), "halving", rolls=[5, 8, 4, 11]), "their (12)")
    assert (game.rows[BOB], game.waiting) == ("(10):4 (12):6", (Phase.ATTACK, BOB))
    assert game.log[0] == "Ann turned an opposing (12) from 11 to 6: Crypto halving."


def test_a_twin_is_not_halved_below_its_least():
    game = pick(pick(crypto(bob="(4,4,4)"), "halving", rolls=[5, 8, 1, 1, 2]), "their")
    assert game.rows[BOB] == "(4,4,4):3"


def test_the_die_that_gains_trip_no_longer_counts_for_the_initiative():
    game = pick(pick(crypto(), "Trip", rolls=[1, 8, 4, 11]), "(6)")
    assert (game.rows[ANN], game.waiting) == ("t(6):1 (8):8", (Phase.ATTACK, BOB))


def test_only_the_first_die_that_he_loses_scores_nothing():
    game = pick(crypto("(6) (8) (20)", "(10) (12) (4)"), "no score", rolls=[5, 6, 7, 9, 9, 1])
    game.play(power(0, on=0), rolls=[9]).play(power(0, on=2), rolls=[2])
    game.play(power(0, on=0), rolls=[9])
    assert game.captured == ("(4):1", "n(6):5 (8):2")


def test_a_thief_is_not_a_die_that_he_lost():
    game = pick(crypto("(6) (8) (20)", "$(10) (12)"), "no score", rolls=[5, 6, 7, 9, 1])
    game.play(attack(0, on=0, kind="Thief"), rolls=[6]).play(power(0, on=1), rolls=[2])
    assert game.captured == ("(12):1", "$(5):5")
    assert game.play(power(0, on=0), rolls=[3]).captured[BOB] == "$(5):5 n(8):2"


def test_his_opponent_shows_sizes_before_he_chooses():
    game = pick(crypto("(T)", "(X)"), "sizes")
    assert game.waiting == (Phase.CHOOSE, BOB)
    game.play(Choose({"X": 13}))
    assert game.waiting == (Phase.CHOOSE, ANN)
    assert show(game.position.view_for([ANN]).seats[BOB].lineup) == "(X=13):0"
    assert game.play(Choose({"T": 2}), rolls=[1, 9]).rows == ("(T=2):1", "(X=13):9")


def test_two_who_would_see_each_others_sizes_choose_together():
    game = pick(new_game("(T)", "(T)", specials=("crypto", "crypto")), "sizes")
    assert pick(game, "sizes", seat=BOB).waiting == (Phase.CHOOSE, ANN, BOB)


def chaos():
    return started("chaos", "(6)", "(8)", "(10)", specials={ANN: "crypto"})


def test_a_format_without_scores_has_four_tricks_and_names_the_opponent():
    game = chaos()
    assert len(labels(game)) == 4
    (question,) = open_questions(pick(game, "halving", rolls=[4, 5, 6]).position, ANN)
    assert question.prompt_naming(["Ann", "Bob", "Cy"]).endswith("The opponent is Bob.")


def test_the_initiative_is_given_if_he_leaves_while_he_is_asked():
    game = pick(chaos(), "halving", rolls=[4, 6, 5]).play(Resign(), seat=ANN)
    assert (game.waiting, game.ring) == ((Phase.ATTACK, CY), {BOB, CY})


def test_the_computer_halves_a_die_to_move_first_and_win():
    game = pick(crypto("(8) (20)", "(20)"), "halving", rolls=[6, 20, 4])
    game.play(PLAYERS["quick"](game.position, ANN, Random(0)))
    assert game.waiting == (Phase.ATTACK, ANN)
