"""Combat and Control, and when any icon works."""

import pytest

from buttonmen import Attack, Button, Pass, Phase, Rules, Surrender, Tape, start
from tests.support.icons import uses_left, with_icons
from tests.support.notation import ANN, BOB, CY, attack, seated, table

SPEEDY = ("(10):7 (4):1", "(4):3 (6):4 (20):20")


def kinds(game):
    return {move.kind for move in game.moves() if isinstance(move, Attack)}


def test_combat_makes_a_speed_attack_with_a_plain_die_and_is_then_spent():
    game = with_icons(table("(10):7 (4):1", "(4):3 (6):4 (4):1 (4):1 (20):20"), "combat")
    game.play(attack(0, on=(0, 1)), rolls=[2])
    assert (game.captured[ANN], uses_left(game)) == ("(4):3 (6):4", 0)
    assert "with a Combat attack" in game.log[0]
    game.play(attack(2, on=1), rolls=[20])
    assert "no Combat icon" in game.refusal(attack(0, on=(0, 1), kind="Combat"))


def test_another_attack_or_a_speed_die_spends_nothing():
    assert uses_left(with_icons(table(*SPEEDY), "combat").play(attack(0, on=0), rolls=[1])) == 1
    game = with_icons(table("z(10):7", SPEEDY[1]), "combat")
    assert uses_left(game.play(attack(0, on=(0, 1)), rolls=[1])) == 1


def test_an_icon_needs_the_option_and_an_opposing_icon():
    assert "Combat" in kinds(with_icons(table(*SPEEDY), "combat"))
    assert "Combat" not in kinds(with_icons(table(*SPEEDY), "combat", is_on=False))
    assert "Combat" not in kinds(with_icons(table(*SPEEDY), "combat", ""))


def test_an_unknown_icon_is_refused():
    with pytest.raises(ValueError, match="no icon called 'moon'"):
        start([Button("A", "(4)", icon="moon"), Button("B", "(4)")], Tape(), Rules())


def test_control_borrows_a_die_for_any_number_of_its_own():
    game = with_icons(table("(4):1 (6):2", "(8):4 (20):7"), "control", uses=2)
    game.play(attack(0, 1, on=(0, 1)), rolls=[8, 3, 5])
    assert game.rows == ("(4):3 (6):5", "(8):8")
    assert (game.captured[ANN], uses_left(game)) == ("(20):7", 1)


def test_control_says_what_the_dice_make():
    game = with_icons(table("(4):1 (6):2", "(8):4 (20):9"), "control")
    assert game.refusal(attack(0, 1, on=(0, 1))) == (
        "Your 1 and 2 and their 4 make 7, but their other die shows 9."
    )


@pytest.mark.parametrize("passes", [0, 1])
@pytest.mark.parametrize(
    ("icon", "rows"),
    [("control", ("(4):1 (6):2", "(8):4 (20):7")), ("combat", ("s(10):7", "(4):3 (6):4"))],
)
def test_it_is_never_compulsory_and_may_follow_a_pass(icon, rows, passes):
    game = with_icons(table(*rows, passes=passes), icon)
    assert kinds(game) == {icon.title()}
    assert Pass() in game.moves()


def test_control_can_punk_only_a_button_with_an_icon():
    rows = ("(20):20", "(20):20", "(4):3", "(8):4 (20):7", "(8):4 (20):7")
    game = seated("chaos", *rows, turn=CY, rules={"punk": True})
    with_icons(game, "", "", "control", "", "cb")
    assert [move.defender for move in game.moves() if isinstance(move, Attack)] == [4]


def test_in_a_royale_the_next_button_has_its_own_uses():
    bench = {ANN: [Button("Next", "(6)", icon="combat", icon_uses=1)]}
    game = with_icons(seated("royale", *SPEEDY, benches=bench), "combat")
    game.play(attack(0, on=(0, 1)), rolls=[2]).play(attack(0, on=1), rolls=[20], seat=BOB)
    game.play(Surrender(), rolls=[3])
    assert (game.waiting, uses_left(game)) == ((Phase.ATTACK, ANN), 1)
