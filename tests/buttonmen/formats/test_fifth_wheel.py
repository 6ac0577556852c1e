"""Ann and Cy against Bob and Dee, with Eve as the referee."""

import pytest

from buttonmen import (
    Attack,
    Choose,
    Pass,
    Phase,
    Regain,
    Reroll,
    Resign,
    SendIn,
    Surrender,
    TagIn,
    Teleport,
)
from tests.support.notation import ANN, BOB, CY, DEE, EVE, attack, power, seated, skill, started

SAFE = "d(4):1"  # a lone Stealth die can neither attack nor be taken by another
OUT = "| (6):3"
THREES = ["(6):3"] * 4


def five(ann=SAFE, bob=SAFE, cy=SAFE, dee=SAFE, eve=SAFE, **more):
    return seated("fifth-wheel", ann, bob, cy, dee, eve, **more)


def defenders(game):
    return {move.defender for move in game.moves() if isinstance(move, Attack)}


def test_the_fifth_player_has_a_button_and_dice_but_no_team():
    game = started("fifth-wheel", *["(6)"] * 4, "(8)")
    game.play(SendIn(ANN), seat=ANN).play(SendIn(BOB), rolls=[3, 2, 4, 4, 1])
    assert [seat.team for seat in game.position.seats] == [0, 1, 0, 1, None]
    assert (game.rows[EVE], game.waiting) == ("(8):1", (Phase.ATTACK, BOB))


@pytest.mark.parametrize(
    ("first", "then"), [(ANN, [BOB, CY, DEE, EVE]), (DEE, [ANN, BOB, CY, EVE])]
)
def test_the_referee_acts_after_each_lap_which_starts_with_the_initiative(first, then):
    game = five(turn=first, initiative=first, ring=(ANN, DEE))
    assert [game.play(Pass()).waiting[1] for _ in then] == then
    assert game.play(Reroll(0), rolls=[1]).waiting == (Phase.ATTACK, first)


def test_a_player_in_the_ring_may_make_any_attack_on_the_referee():
    game = five("z(6):5", eve="(4):2 (4):3 (8):8")
    game.play(attack(0, on=(0, 1), kind="Speed", defender=EVE), rolls=[1])
    assert (game.rows[EVE], game.lost[EVE]) == ("(8):8", "(4):2 (4):3")


def test_attacking_the_referee_is_never_compulsory():
    assert five("(6):5", eve="(4):2").moves() == [power(0, on=0, defender=EVE), Pass()]


def test_teleport_works_on_anyone_you_may_attack_in_any_way():
    def swaps(game):
        return {move.defender for move in game.moves() if isinstance(move, Teleport)}

    assert swaps(five("T(4):1")) == {BOB, EVE}
    assert swaps(five(cy="T(4):1", turn=CY)) == set()
    assert swaps(five(cy="T(4):1", eve=OUT, turn=CY)) == {ANN, BOB, DEE}


def test_the_referee_may_regain_reroll_pass_or_make_a_skill_attack_on_anyone_outside():
    assert five(*THREES, "(8):3 | (4):1", turn=EVE).moves() == [
        skill(0, on=0, defender=CY),
        skill(0, on=0, defender=DEE),
        Regain(0),
        Reroll(0),
        Pass(),
    ]


def test_a_referee_with_no_dice_is_knocked_out_and_can_only_regain_one():
    game = five("(6):5", eve="(4):2").play(power(0, on=0, defender=EVE), rolls=[1])
    assert game.log[-1] == "Eve, the referee, was knocked out. Anyone may now attack anyone."
    assert game.passes(3).moves() == [Regain(0)]


@pytest.mark.parametrize(
    ("eve", "seat", "action", "reason"),
    [
        ("(6):3", CY, skill(0, on=0, defender=EVE), "Only a player in the ring can attack the"),
        ("(6):3", EVE, skill(0, on=0, defender=ANN), "The referee can only attack a player out"),
        ("(6):3", EVE, power(0, on=0, defender=CY), "From outside the ring you can only make"),
        ("(6):3", EVE, TagIn((0,), 0, ANN), "The referee never goes in the ring."),
        ("(6):3", EVE, TagIn((0,), 0), "The referee never goes in the ring."),
        ("(6):3", EVE, Surrender(), "The referee has no round to surrender."),
        (OUT, ANN, skill(0, on=0, defender=EVE), "The referee is knocked out"),
        (OUT, EVE, skill(0, on=0), "The referee is knocked out"),
        (OUT, EVE, Pass(), "A referee who is knocked out can only regain a die."),
        (OUT, EVE, Reroll(0), "A referee who is knocked out can only regain a die."),
    ],
)
def test_a_move_that_the_seat_does_not_have_is_refused_with_the_reason(eve, seat, action, reason):
    assert five(*THREES, eve, turn=seat).refusal(action).startswith(reason)


@pytest.mark.parametrize("seat", [ANN, BOB, CY, DEE])
def test_while_the_referee_is_out_anyone_may_make_any_attack_on_anyone(seat):
    game, others = five(*THREES, OUT, turn=seat), {ANN, BOB, CY, DEE} - {seat}
    assert defenders(game) == others
    assert all(power(0, on=0, defender=other) in game.moves() for other in others)


def test_while_the_referee_is_out_the_rings_attack_is_compulsory_but_may_be_made_on_anyone():
    game = five(*THREES, OUT)
    assert game.refusal(Pass()) == "You have an attack, so you cannot pass."
    assert game.play(power(0, on=0, defender=DEE), rolls=[1]).lost[DEE] == "(6):3"
    assert Pass() in five(*THREES, OUT, turn=CY).moves()
    assert Pass() in five("(6):3", SAFE, "(6):3", "(6):3", OUT).moves()


@pytest.mark.parametrize(("victim", "wins"), [(BOB, (1, 0)), (ANN, (0, 1))])
def test_pins_count_while_the_referee_is_out(victim, wins):
    game = five(*THREES, OUT, turn=CY).play(power(0, on=0, defender=victim), rolls=[1])
    assert game.position.wins == wins


def test_when_the_referee_comes_round_each_team_says_who_is_in_and_nothing_is_rerolled():
    game = five(*THREES, OUT, turn=EVE, initiative=BOB).play(Regain(0), rolls=[3])
    assert game.waiting == (Phase.RING, ANN, BOB)
    game.play(SendIn(CY), seat=ANN)
    assert game.position.view_for([BOB]).seats[ANN].pick is None
    assert game.ring == {ANN, BOB}
    game.play(SendIn(DEE))
    assert (game.ring, game.rows) == ({CY, DEE}, ("(6):3",) * 5)
    assert game.waiting == (Phase.ATTACK, BOB)


def test_a_referee_who_was_not_out_regains_a_die_without_a_change_of_ring():
    game = five(eve="(4):1 | (6):3", turn=EVE).play(Regain(0), rolls=[3])
    assert game.waiting == (Phase.ATTACK, ANN)


def test_a_team_cannot_put_a_player_without_dice_in_the_ring():
    game = five(cy=OUT, eve=OUT, turn=EVE).play(Regain(0), rolls=[3])
    assert game.waiting == (Phase.RING, BOB)
    assert game.play(SendIn(DEE)).ring == {ANN, DEE}
    six = started("tag-team", "(6)", "(6)", "r(6)", "(6)", "(6)", "(6)")
    assert six.refusal(SendIn(CY), ANN) == "A player without dice cannot go in the ring."


def test_the_referee_neither_wins_nor_loses():
    game = five(rules={"rounds": 1}).play(Surrender())
    assert game.log[-1] == "Bob and Dee won the game, 1 to 0."


def test_the_referee_keeps_their_sizes_between_rounds():
    game = five("(X=4):1", eve="(X=9):1").play(Surrender())
    assert game.play(SendIn(ANN), seat=ANN).play(SendIn(BOB)).waiting == (Phase.CHOOSE, ANN)
    assert game.play(Choose({"X": 5}), rolls=[1, 2, 3, 4, 9]).rows[EVE] == "(X=9):9"


def test_the_referees_pass_is_needed_for_a_draw():
    game = five().passes(4)
    assert (game.position.draws, game.passes(1).position.draws) == (0, 1)


@pytest.mark.parametrize("timed_out", [False, True])
@pytest.mark.parametrize("eve", ["(6):3", OUT])
def test_once_the_referee_has_left_it_is_plain_tag_team(eve, timed_out):
    game = five(*THREES, eve, turn=DEE).play(Resign(timed_out), seat=EVE)
    assert defenders(game) == {CY}
    assert game.play(Pass()).waiting == (Phase.ATTACK, ANN)
    assert defenders(game) == {BOB}
    assert game.refusal(power(0, on=0, defender=EVE)) == "That player has left the game."


def test_the_referees_seat_adds_100_turns_until_they_leave():
    assert five(turns=498).passes(1).position.draws == 0
    assert five(turns=499).passes(1).position.draws == 1
    assert five(turns=399).play(Resign(), seat=EVE).passes(1).position.draws == 1
