from buttonmen import Pass, Phase
from tests.support.notation import ANN, BOB, CY, attack, kinds, new_game, seated, strike, table

SLEEP = attack(0, on=0, kind="Sleep")


def test_it_picks_only_a_higher_die():
    assert kinds("Z(6):3", "(20):4") == {"Sleep"}
    assert kinds("Z(6):3", "(20):3") == {"Power", "Skill"}


def test_both_reroll_and_the_target_cannot_attack_for_one_turn():
    game = table("Z(6):3 (4):1", "(20):15 (4):4").play(SLEEP, rolls=[2, 19])
    assert game.rows == ("Z(6):2 (4):1", "(20):19 (4):4")
    assert "dizzy" in game.refusal(attack(0, on=0))
    game.play(attack(1, on=1), rolls=[4])
    assert not any(die.dizzy for die in game.position.seats[BOB].dice)


def test_it_is_ignored_for_initiative():
    assert new_game("Z(6) (8)", "(6) (8)", rolls=[1, 5, 4, 6]).waiting == (Phase.ATTACK, BOB)


def test_it_never_forbids_a_pass_but_another_attack_does():
    assert Pass() in table("Z(6):3", "(20):15").moves()
    assert "cannot pass" in table("Z(6):3", "(20):15 (4):1").refusal(Pass())


def test_a_last_die_cannot_be_kept_asleep():
    game = table("Z(1):1", "(4,4):5").play(SLEEP, rolls=[1, 2, 2]).play(Pass())
    assert game.moves() == [Pass()]
    assert game.refusal(SLEEP) == "You cannot make a Sleep attack straight after a pass."


def test_two_players_cannot_trade_it_for_ever():
    game = table("kZ(4):1 (20):9", "k(20):12 kZ(4):2 (4):1 (4):1").play(SLEEP)
    back = attack(1, on=1, kind="Sleep")
    assert game.refusal(back) == "You cannot make a Sleep attack straight after another."
    game.play(attack(2, on=0, kind="Power"), rolls=[1]).play(attack(0, on=2), rolls=[9])
    assert attack(1, on=0, kind="Sleep") in game.moves()


def test_with_more_players_it_can_follow_a_pass_and_ends_the_run():
    game = seated("chaos", "Z(6):3", "(20):15", "(4):1", passes=1).play(SLEEP, rolls=[1, 9])
    assert (game.position.passes, game.play(Pass()).waiting) == (0, (Phase.ATTACK, CY))


def test_stealth_and_warrior_dice_take_no_part():
    assert kinds("Z(6):3", "d(20):9") == kinds("Z(6):3", "`(20):20") == set()
    assert kinds("dZ(6):3", "(20):9") == set()


def test_dice_resize_and_jolt_and_ornery_act_but_nothing_else():
    game = strike("HJG%Z(6):3", "Sleep", "h(20):9", beside="o(4):1", rolls=[8, 16, 2])
    assert (game.rows, game.again) == (("HG%Z(8):8 o(4):2", "h(16):16"), True)
    assert strike("^Z(6):3", "Sleep", "(20):9", rolls=[1, 2]).position.to_act != (ANN,)
