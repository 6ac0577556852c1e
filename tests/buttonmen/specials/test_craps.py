from random import Random

from msgspec.structs import replace

from buttonmen import Answer, Pass, Phase, Resign, open_questions
from buttonmen.attack_results import captured_targets
from buttonmen.computer import PLAYERS
from tests.support.notation import ANN, BOB, CY, attack, new_game, power, seated, started, table

KEEP = Answer("Craps", ())


def set_to(value, asker="Craps"):
    return Answer(asker, ([2, 3, 4, 5, 6, 8, 9, 10, 11, 12].index(value),))


def opening(value):
    return set_to(value, "Craps opening roll")


def with_craps_dice(game, seat):
    dice = game.position.seats[seat].dice
    marked = (replace(die, special="craps") if len(die.sides) > 1 else die for die in dice)
    game.position = game.position.with_dice(seat, tuple(marked))
    return game


def test_each_7_of_an_attack_is_asked_about_before_the_next_turn():
    game = with_craps_dice(table("(6,6):2 (6,6):3 (6,6):7", "(8):5 (8):1"), ANN)
    game.play(attack(0, 1, on=0), rolls=[3, 4, 6, 1])
    assert (game.waiting, len(game.moves())) == ((Phase.MID_ROUND, ANN), 11)
    assert game.play(set_to(12)).log == ["Ann turned a twin d6+d6 up from 7 to 12: Craps."]
    assert game.play(KEEP).log == ["Ann kept the 7: Craps."]
    assert (game.rows[ANN], game.waiting) == ("(6,6):12 (6,6):7 (6,6):7", (Phase.ATTACK, BOB))
    assert game.play(Pass()).waiting == (Phase.ATTACK, ANN)


def test_any_other_roll_stands():
    game = with_craps_dice(table("(6,6):9", "(8):5 (8):1"), ANN).play(power(0, on=0), rolls=[4, 4])
    assert game.waiting == (Phase.ATTACK, BOB)


def tripped(attacker="t(8):1"):
    game = with_craps_dice(table(f"{attacker} (4):1", "(6,6):12 (6,6):12"), BOB)
    return game.play(attack(0, on=0, kind="Trip"), rolls=[7, 3, 4])


def test_a_trip_waits_for_his_answer_and_then_compares():
    game = tripped()
    (question,) = open_questions(game.position, BOB)
    assert question.prompt.startswith("A Trip die rolled 7.")
    assert (game.waiting, game.captured) == ((Phase.MID_ROUND, BOB), ("", ""))
    assert game.play(set_to(8)).log[-1] == "The Trip failed, 7 against 8."
    assert (game.rows, game.waiting) == (("t(8):7 (4):1", "(6,6):8 (6,6):12"), (Phase.ATTACK, BOB))

    game = tripped().play(KEEP)
    assert (game.captured[ANN], len(captured_targets(game.events))) == ("(6,6):7", 1)


def test_the_trippers_skills_act_across_the_pause():
    assert tripped("Jt(8):1").play(set_to(8)).again
    assert tripped("^t(8):1").play(set_to(8)).again
    assert tripped("nt(8):1").play(KEEP).captured[ANN] == "n(6,6):7"


def test_the_computer_escapes_a_trip():
    game = tripped()
    assert game.play(PLAYERS["quick"](game.position, BOB, Random(0))).captured == ("", "")


def test_a_trip_is_called_off_if_its_attacker_leaves():
    game = with_craps_dice(seated("chaos", "t(8):1", "(6,6):12", "(4):1"), BOB)
    game.play(attack(0, on=0, kind="Trip"), rolls=[8, 3, 4]).play(Resign(), seat=ANN).play(KEEP)
    assert (game.rows[BOB], game.ring, game.waiting) == ("(6,6):7", {BOB, CY}, (Phase.ATTACK, BOB))


def test_he_is_asked_when_cheese_weasel_rerolls_his_die_and_the_turn_goes_on():
    game = with_craps_dice(table("(8):5", "(6,6):5", specials=("cheese-weasel", "")), BOB)
    game.play(Answer("Cheese Weasel", (1,)), rolls=[1, 6]).play(set_to(9), seat=BOB)
    assert (game.rows[BOB], game.waiting) == ("(6,6):9", (Phase.ATTACK, ANN))


def test_he_sets_his_opening_roll_before_his_opponent_rolls():
    game = new_game("(8)", "(6,6) (6,6)", rolls=[5, 5, 3, 4], specials=("", "craps"))
    assert (game.waiting, game.log) == ((Phase.BEFORE_ROLL, BOB), [])
    assert open_questions(game.position, BOB)[0].prompt.startswith("You have 10 and 7, in secret.")
    assert game.play(opening(2), rolls=[3]).log[1:] == [
        "Round 1. Ann rolled 3 on a d8. Bob rolled 10 on a twin d6+d6 and 7 on a twin d6+d6.",
        "Bob turned a twin d6+d6 down from 7 to 2: Craps.",
        "Bob won the initiative.",
    ]
    assert game.rows == ("(8):3", "(6,6):10 (6,6):2")


def test_two_of_him_see_nothing_of_each_others_roll_or_answer():
    def seen_by_bob(other_die, value):
        rolls = [3, 4, other_die, 1, 6, 1]
        game = new_game("(6,6) (6,6)", "(6,6)", rolls=rolls, specials=("craps", "craps"))
        game.play(opening(value), seat=ANN)
        return game.position.view_for([BOB]), game.events

    assert seen_by_bob(1, 2) == seen_by_bob(5, 12)


def test_he_is_asked_again_when_a_tie_is_rolled_again():
    game = started("chaos", "(6,6)", "(8)", "(8)", rolls=[3, 4], specials={ANN: "craps"})
    game.play(opening(2), rolls=[2, 5, 1, 6])
    assert game.waiting == (Phase.BEFORE_ROLL, ANN)
    assert game.play(opening(2), rolls=[3, 5]).waiting == (Phase.ATTACK, ANN)
