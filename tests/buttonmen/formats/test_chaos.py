import pytest

from buttonmen import Button, Focus, Pass, Phase, Regain, Reroll, Surrender, TagIn, TakeChance
from tests.support.notation import ANN, BOB, CY, DEE, attack, power, seated, skill, started

SAFE = "d(4):1"  # a lone Stealth die can neither attack nor be taken by another
THREES = ["(6):3 | (4):1"] * 4
BOOM = attack(0, on=0, kind="Boom")


def chaos(*rows, **more):
    return seated("chaos", *rows, **more)


@pytest.mark.parametrize("seats", [3, 12])
def test_everyone_rolls_and_plays_for_themselves(seats):
    game = started("chaos", *["(12)"] * seats, rolls=range(1, seats + 1))
    assert [seat.team for seat in game.position.seats] == list(range(seats))


@pytest.mark.parametrize("seats", [2, 13])
def test_it_is_for_three_to_twelve(seats):
    with pytest.raises(ValueError, match=f"is for 3 to 12 players, not {seats}"):
        started("chaos", *[Button("Six", "(6)")] * seats)


def test_the_two_lowest_enter_the_ring_and_the_lower_strikes_first():
    game = started("chaos", *["(6)"] * 4, rolls=[5, 3, 5, 2])
    assert (game.ring, game.waiting) == ({BOB, DEE}, (Phase.ATTACK, DEE))


def test_lowest_is_judged_as_for_initiative():
    recipes = ("(6) (6)", "w(6) (6)", "(6) (6)", "(6)")
    game = started("chaos", *recipes, rolls=[2, 5, 1, 6, 2, 4, 1], specials={DEE: "giant"})
    assert (game.ring, game.waiting) == ({ANN, CY}, (Phase.ATTACK, CY))
    assert game.log[-1].endswith("A Giant never goes first, whatever Dee rolled.")


def test_a_tie_for_the_second_place_is_rerolled_and_the_third_is_tossed():
    game = started("chaos", *["(6)"] * 3, rolls=[1, 2, 2] * 3 + [CY])
    assert (game.ring, game.waiting) == ({ANN, CY}, (Phase.ATTACK, ANN))


def test_the_two_in_the_ring_contest_focus_and_chance():
    game = started("chaos", "c(6)", "f(6)", "f(6)", rolls=[3, 4, 5])
    assert game.waiting == (Phase.INITIATIVE, BOB)
    assert game.play(Focus({0: 2})).play(TakeChance(0), rolls=[1]).waiting == (Phase.ATTACK, ANN)


def test_auxiliary_and_reserve_dice_are_left_out():
    game = started("chaos", "(6) r(8)", "(6) +(8)", "(6)", rolls=[1, 2, 3])
    assert [len(seat.recipe) for seat in game.position.seats] == [1, 1, 1]


def test_a_button_left_with_no_dice_does_not_enter_the_ring():
    game = started("chaos", "r(8)", "(6)", "(6)", rolls=[1, 2], specials={CY: "giant"})
    assert game.ring == {BOB, CY}


def test_turns_go_to_the_left():
    game = chaos(*[SAFE] * 4, turn=CY)
    assert [game.play(Pass()).waiting[1] for _ in range(3)] == [DEE, ANN, BOB]


def test_by_default_a_player_outside_may_tag_either_player_in_the_ring_reroll_or_pass():
    assert chaos(*THREES, turn=CY).moves() == [
        TagIn((0,), 0, ANN),
        TagIn((0,), 0, BOB),
        Reroll(0),
        Pass(),
    ]
    assert chaos(*THREES, turn=CY).play(TagIn((0,), 0, BOB), rolls=[1]).ring == {ANN, CY}


def test_regaining_is_an_option():
    game = chaos(*THREES, turn=CY, rules={"regain": True}).play(Regain(0), rolls=[2])
    assert game.rows[CY] == "(6):3 (4):2"


def test_punking_is_an_option_and_a_last_die_punked_wins_nothing():
    game = chaos(*THREES, turn=CY, rules={"punk": True}).play(skill(0, on=0), rolls=[2])
    assert (game.rows[DEE], game.waiting) == ("", (Phase.ATTACK, ANN))


@pytest.mark.parametrize(
    ("punk", "seat", "action", "reason"),
    [
        (False, CY, skill(0, on=0, defender=DEE), "Punking is off in this game."),
        (False, CY, skill(0, on=0), "You are outside the ring, so you cannot attack"),
        (False, CY, Regain(0), "Regaining dice is off in this game."),
        (False, CY, TagIn((0,), 0), "Say whose die you mean."),
        (False, CY, TagIn((0,), 0, DEE), "You can only tag a player who is in the ring."),
        (False, ANN, TagIn((0,), 0, BOB), "You are already in the ring."),
        (False, ANN, Reroll(0), "Only a player outside the ring can reroll or regain a die."),
        (False, ANN, Surrender(), "This game has only one round. To leave it, resign."),
        (True, ANN, skill(0, on=0, defender=DEE), "Only a player outside the ring can punk."),
        (True, CY, skill(0, on=0, defender=ANN), "You are outside the ring, so you cannot attack"),
    ],
)
def test_a_move_that_the_seat_does_not_have_is_refused_with_the_reason(punk, seat, action, reason):
    assert chaos(*THREES, turn=seat, rules={"punk": punk}).refusal(action).startswith(reason)


def test_whoever_in_the_ring_takes_the_last_die_of_the_other_wins():
    game = chaos(*THREES, ring=(ANN, DEE), turn=DEE).play(power(0, on=0), rolls=[1])
    assert game.result == DEE
    assert game.log[-3:] == ["Ann was knocked out.", "Dee won round 1.", "Dee won the game."]


@pytest.mark.parametrize(("regain", "following"), [(False, DEE), (True, CY)])
def test_a_player_with_no_dice_and_nothing_to_regain_is_skipped(regain, following):
    game = chaos(SAFE, SAFE, "| (6):1", SAFE, turn=BOB, rules={"regain": regain})
    assert game.play(Pass()).waiting == (Phase.ATTACK, following)


def test_the_game_is_drawn_when_everyone_who_takes_turns_passes():
    assert chaos(SAFE, SAFE, "| (6):1", SAFE).passes(3).result is None


def test_the_game_is_drawn_after_100_turns_for_each_seat():
    game = chaos(SAFE, SAFE, SAFE, turns=298).passes(1)
    assert game.waiting == (Phase.ATTACK, BOB)
    assert game.passes(1).result is None


def test_booming_your_last_die_knocks_you_out_and_the_next_to_the_left_with_dice_steps_in():
    game = chaos("bJ(6):1", "(6):3", "| (6):1", "(6):3", "(6):3").play(BOOM, rolls=[1])
    assert game.log[-2:] == ["Ann was knocked out.", "Dee stepped into the ring."]
    assert (game.ring, game.waiting) == ({BOB, DEE}, (Phase.ATTACK, BOB))


def test_the_last_player_with_dice_wins():
    assert chaos("b(6):1", "(6):3", "| (6):1").play(BOOM, rolls=[1]).result == BOB
