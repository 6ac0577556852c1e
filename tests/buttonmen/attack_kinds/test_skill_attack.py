from tests.support.notation import skill, table, unordered


def test_skill_takes_a_die_with_any_group_that_totals_its_value():
    moves = table("(6):2 (6):3 (6):4 (6):5", "(10):9").moves()
    assert unordered(moves) == unordered([skill(2, 3, on=0), skill(0, 1, 2, on=0)])


def test_every_attacker_rerolls_in_row_order_however_they_were_picked():
    game = table("(6):3 (4):1 (8):5", "(10):8 (4):4").play(skill(2, 0, on=0), rolls=[1, 7])
    assert game.rows == ("(6):1 (4):1 (8):7", "(4):4")


def test_the_total_must_be_exact():
    game = table("(6):3 (6):5", "(10):9 (10):7")
    assert game.refusal(skill(0, 1, on=0)) == "3 + 5 is 8, but that die shows 9."
    assert game.refusal(skill(0, 1, on=1)) == "3 + 5 is 8, but that die shows 7."


def test_a_lone_die_makes_a_skill_attack_on_its_own_value_only():
    game = table("(6):3", "(10):3 (10):2")
    assert skill(0, on=0) in game.moves()
    assert game.refusal(skill(0, on=1)) == "Your die shows 3, but that die shows 2."


def test_a_die_showing_zero_may_join_any_total():
    moves = table("(0):0 (6):2 (6):3", "(6):5").moves()
    assert unordered(moves) == unordered([skill(1, 2, on=0), skill(0, 1, 2, on=0)])


def test_skill_takes_only_one_die():
    refusal = table("(6):2 (6):3", "(6):1 (6):4").refusal(skill(0, 1, on=(0, 1)))
    assert refusal == "A Skill attack is one or more dice against one die."
