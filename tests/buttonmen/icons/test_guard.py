"""Jurai and TMDF."""

import pytest
from msgspec.structs import replace

from buttonmen import Answer, Button, Pass, Phase, Rules, Tape, start
from tests.support.icons import options, uses_left, with_icons
from tests.support.notation import ANN, BOB, CY, Game, attack, seated, table


def guarding(place, bob="(10):9 (12):12", icon="jurai", bobs="cb", uses=2):
    """Return a game in which Ann has guarded a die and had to pass."""
    game = with_icons(table("(4):1 (6):2 (20):3", bob), icon, bobs, uses=uses)
    return game.play(Answer(icon.upper() if icon == "tmdf" else "Jurai", (place,))).play(Pass())


def opening(*buttons, form="duel"):
    return Game(*start(buttons, Tape(), Rules(form, icons=True)))


SASAMI = Button("Sasami", "(4) (8)", icon="jurai", icon_uses=1)
BERYL = Button("Beryl", "(6)", icon="cb")


@pytest.mark.parametrize(("icon", "name"), [("jurai", "Jurai"), ("tmdf", "TMDF")])
def test_an_attack_on_the_guarded_die_is_cancelled_and_other_dice_must_attack(icon, name):
    game = guarding(2, icon=icon).play(attack(0, on=2))
    assert game.log == [
        f"Bob attacked with a d10 showing 9, but Ann's {name} was guarding a d20 showing 3. "
        "The attack was cancelled, and Bob must move again without that die."
    ]
    assert (game.waiting, uses_left(game)) == ((Phase.ATTACK, BOB), 1)
    assert "dizzy" in game.refusal(attack(0, on=0))
    assert "cannot pass" in game.refusal(Pass())
    game.play(attack(1, on=2), rolls=[5])
    assert game.captured[BOB] == "(20):3"
    assert not any(die.dizzy for die in game.position.seats[BOB].dice)


def test_with_no_other_attack_the_attacker_passes_and_the_round_goes_on():
    game = guarding(2, bob="(10):9").play(attack(0, on=2))
    assert game.moves() == [Pass()]
    assert game.play(Pass()).waiting == (Phase.ATTACK, ANN)


def test_the_guard_follows_its_die_and_an_attack_elsewhere_costs_nothing():
    game = guarding(2).play(attack(0, on=0), rolls=[9])
    assert (game.position.seats[ANN].guarded, uses_left(game)) == ((1,), 2)


def test_it_can_be_moved_once_a_turn_while_uses_are_left():
    game = with_icons(table("(4):1", "(10):9 (12):12"), "jurai")
    assert options(game.play(Answer("Jurai", ()))) == []
    game = guarding(2).play(attack(0, on=0), rolls=[9])
    assert options(game) == ["(6) showing 2", "(20) showing 3"]
    game = guarding(2, uses=1).play(attack(0, on=2)).play(attack(1, on=0), rolls=[12])
    assert options(game) == []


def test_it_is_named_before_the_roll_and_so_stops_the_first_attack():
    game = opening(SASAMI, BERYL)
    assert (game.waiting, options(game)) == ((Phase.BEFORE_ROLL, ANN), ["(4)", "(8)"])
    game.play(Answer("Jurai", (1,)), rolls=[4, 3, 3])
    assert game.log[0] == "Ann made a secret choice."
    game.position = replace(game.position, to_act=(BOB,))
    assert "cancelled" in game.play(attack(0, on=1)).log[0]


def test_others_see_the_same_position_whatever_was_named():
    games = [
        opening(SASAMI, BERYL).play(Answer("Jurai", picks), rolls=[4, 4, 4])
        for picks in [(), (0,), (1,)]
    ]
    assert len({game.position for game in games}) == 3
    assert len({(game.position.view_for([BOB]), game.events) for game in games}) == 1


@pytest.mark.parametrize(("place", "rolls", "left"), [(0, [1, 1], (1, 0)), (1, [], (0, 1))])
def test_only_a_guard_on_the_target_stops_control_which_then_costs_no_use(place, rolls, left):
    game = with_icons(table("(8):4 (20):7", "(4):3 (20):20"), "jurai", "control")
    game.play(Answer("Jurai", (place,)))
    game.position = replace(game.position, to_act=(BOB,))
    game.play(attack(0, on=(0, 1)), rolls)
    assert (uses_left(game), uses_left(game, BOB)) == left


def test_a_button_without_an_icon_is_not_stopped():
    game = with_icons(seated("chaos", "(4):1 (6):2", "(10):9", "(6):6"), "jurai", "", "cb")
    game.play(Answer("Jurai", (0,))).play(Pass()).play(attack(0, on=0), rolls=[1])
    assert (game.lost[ANN], uses_left(game), game.waiting) == ("(4):1", 1, (Phase.ATTACK, CY))


def test_it_is_named_after_portia_has_removed_a_die():
    game = opening(SASAMI, BERYL, Button("Portia", "(6)", "portia"), form="chaos")
    assert game.waiting == (Phase.BEFORE_ROLL, CY)
    assert options(game.play(Answer("Portia", (0,)))) == ["(8)"]
