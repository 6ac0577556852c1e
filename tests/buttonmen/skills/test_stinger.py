from buttonmen import Phase
from tests.support.notation import ANN, BOB, kinds, new_game, power, skill, table, unordered


def test_a_stinger_adds_anything_from_one_to_its_value():
    moves = table("g(8):3 (6):4", "(20):4 (20):5 (20):7 (20):8").moves()
    together = [move for move in moves if len(move.attackers) == 2]
    assert unordered(together) == unordered([skill(0, 1, on=1), skill(0, 1, on=2)])


def test_a_lone_stinger_makes_a_skill_attack_on_a_lower_die():
    assert unordered(table("g(8):5", "(20):2").moves()) == unordered(
        [power(0, on=0), skill(0, on=0)]
    )


def test_a_stinger_twin_adds_at_least_two():
    game = table("g(4,4):6", "(20):1 (20):2")
    assert skill(0, on=1) in game.moves()
    assert game.refusal(skill(0, on=0)) == "Your die can make 2 to 6, but that die shows 1."


def test_each_stinger_in_an_attack_holds_back_separately():
    game = table("g(8):3 g(8):5", "(20):2 (20):9")
    assert skill(0, 1, on=0) in game.moves()
    assert game.refusal(skill(0, 1, on=1)) == "Those dice can make 2 to 8, but that die shows 9."


def test_a_stinger_target_counts_as_exactly_its_value():
    refusal = table("(6):2 (6):3", "g(8):6").refusal(skill(0, 1, on=0))
    assert refusal == "2 + 3 is 5, but that die shows 6."


def test_a_stinger_is_left_out_of_initiative():
    assert new_game("g(6) (6)", "(6)", rolls=[1, 4, 3]).waiting == (Phase.ATTACK, BOB)


def test_a_row_of_stingers_loses_initiative_to_any_other_die():
    assert new_game("(20)", "g(6) g(6)", rolls=[20, 1, 1]).waiting == (Phase.ATTACK, ANN)


def test_two_rows_of_stingers_always_tie():
    game = new_game("g(6)", "g(6)", rolls=[1, 6, 2, 5, 3, 4, BOB])
    assert (game.position.draws, game.waiting) == (2, (Phase.ATTACK, BOB))


def test_turning_down_a_focus_stinger_cannot_win_the_initiative():
    assert new_game("fg(6) (6)", "(6)", rolls=[5, 4, 3]).waiting == (Phase.ATTACK, BOB)


def test_with_shadow_it_reaches_down_by_skill_and_up_by_shadow():
    found = [kinds("gs(6):4", f"(8):{value}") for value in (1, 4, 6, 7)]
    assert found == [{"Skill"}, {"Skill", "Shadow"}, {"Shadow"}, set()]
