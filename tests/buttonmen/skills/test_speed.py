from tests.support.notation import ANN, attack, kinds, strike, table


def test_it_takes_any_number_of_dice_that_total_its_value():
    game = strike("z(8):6", "Speed", "(4):1 (6):2 (8):3 (0):0", [4])
    assert (game.rows, game.captured[ANN]) == (("z(8):4", ""), "(4):1 (6):2 (8):3 (0):0")


def test_it_keeps_its_other_attacks():
    assert kinds("z(8):6", "(8):6") == {"Power", "Skill", "Speed"}


def test_the_total_must_be_exact():
    refusal = table("z(8):6", "(4):2 (4):3").refusal(attack(0, on=(0, 1)))
    assert refusal == "2 + 3 is 5, but your die shows 6."
