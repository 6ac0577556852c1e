from tests.support.notation import power, table


def test_power_takes_a_die_showing_the_same_or_less():
    moves = table("(6):4", "(20):3 (20):4 (20):5").moves()
    assert [move for move in moves if move.kind == "Power"] == [power(0, on=0), power(0, on=1)]


def test_the_attacker_rerolls_in_its_place_and_the_target_is_captured_as_it_lay():
    game = table("(4):1 (6):5 (8):2", "(10):9 (20):3 (12):7").play(power(1, on=1), rolls=[2])
    assert game.rows == ("(4):1 (6):2 (8):2", "(10):9 (12):7")
    assert game.captured == ("(20):3", "")


def test_a_twin_attacks_with_its_total_and_rerolls_both_halves():
    game = table("(4,6):9", "(10):9 (4):1").play(power(0, on=0), rolls=[1, 6])
    assert game.rows == ("(4,6):7", "(4):1")


def test_power_cannot_take_a_higher_die():
    refusal = table("(20):4", "(6):5").refusal(power(0, on=0))
    assert refusal == "Your die shows 4, but that die shows 5, which is more."


def test_power_is_one_die_against_one_die():
    game = table("(6):5 (6):5", "(6):1 (6):1")
    for move in (power(0, 1, on=0), power(0, on=(0, 1))):
        assert game.refusal(move) == "A Power attack is one die against one die."
