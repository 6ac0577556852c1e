import pytest

from buttonmen import BringIn, Button, Choose, Pass, Phase, Surrender
from tests.support.notation import ANN, BOB, attack, power, seated, started

SIX, EIGHT, SWING = Button("Six", "(6)"), Button("Eight", "(8)"), Button("Swing", "(X)")
SAFE = "d(4):1"  # a lone Stealth die can neither attack nor be taken by another


def finder(ann="(6):5", bob="(4):2", benches=([SIX, EIGHT], [SIX, EIGHT]), knockouts=0, **more):
    rules = {"knockouts": knockouts}
    return seated("royale", ann, bob, benches=dict(enumerate(benches)), rules=rules, **more)


def knock_out_bob(game, rolls=()):
    return game.play(power(0, on=0), rolls=[1, *rolls])


def collection(size):
    return [Button(f"d{sides}", f"({sides})") for sides in range(1, size + 1)]


def test_each_player_picks_one_button_of_their_collection():
    game = started("royale", [SIX, EIGHT], [SIX, EIGHT])
    assert game.waiting == (Phase.BUTTON, ANN, BOB)
    assert game.moves(ANN) == [BringIn(0), BringIn(1)]
    game.play(BringIn(1), seat=ANN).play(BringIn(0), rolls=[7, 2])
    assert (game.rows, game.waiting) == (("(8):7", "(6):2"), (Phase.ATTACK, BOB))
    assert [seat.bench for seat in game.position.seats] == [(SIX,), (EIGHT,)]


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (BringIn(2), "That button is not one of those that you have left."),
        (BringIn(-1), "That button is not one of those that you have left."),
        (Pass(), "First pick the button that you will fight with."),
    ],
)
def test_only_a_button_on_the_bench_can_be_picked(action, reason):
    assert started("royale", [SIX, EIGHT], [SIX, EIGHT]).refusal(action, ANN) == reason


def test_a_pick_is_secret_until_both_have_picked():
    one, other = (started("royale", *[[SIX, SWING]] * 2).play(BringIn(n), seat=ANN) for n in (0, 1))
    assert one.events == other.events
    for seats in ([BOB], []):
        assert one.position.view_for(seats) == other.position.view_for(seats)
    assert other.position.view_for([ANN]).seats[ANN].pick == 1
    assert other.play(BringIn(0)).log[1:] == ["Ann brought in Swing.", "Bob brought in Six."]


@pytest.mark.parametrize(
    ("ann", "bob", "reason"),
    [
        ([SIX, SIX], [SIX, EIGHT], "A collection cannot have Six twice"),
        (collection(2), collection(3), "Every player must bring the same number of buttons"),
        (collection(1), collection(1), "brings 2 to 10 buttons, not 1"),
        (collection(11), collection(11), "brings 2 to 10 buttons, not 11"),
        ([SIX, Button("Bad", "(200)")], [SIX, EIGHT], r"\(200\)"),
    ],
)
def test_collections_are_of_equal_size_from_2_to_10_with_no_duplicates(ann, bob, reason):
    with pytest.raises(ValueError, match=reason):
        started("royale", ann, bob)


def test_a_player_who_loses_their_last_die_discards_that_button_and_brings_in_another():
    game = knock_out_bob(finder())
    assert (game.waiting, game.position.wins) == ((Phase.BUTTON, BOB), (1, 0))
    seat = game.play(BringIn(1), rolls=[4]).position.seats[BOB]
    assert (seat.button, seat.bench, seat.lost) == (EIGHT, (SIX,), ())


def test_the_last_button_comes_in_unasked():
    game = knock_out_bob(finder(benches=([SIX], [EIGHT])), rolls=[4])
    assert "Bob brought in Eight." in game.log
    assert game.waiting == (Phase.ATTACK, BOB)


@pytest.mark.parametrize("casual", [False, True])
def test_the_survivor_keeps_their_dice_and_the_newcomer_chooses_rolls_and_moves_first(casual):
    ann = "(X=6):5 f(8):3 c(4):2 | (10):1"
    game = seated("royale", ann, "(4):2", benches={BOB: [SWING]}, rules={"casual": casual})
    assert knock_out_bob(game).waiting == (Phase.CHOOSE, BOB)
    game.play(Choose({"X": 20}), rolls=[20])
    assert game.rows == ("(X=6):1 f(8):3 c(4):2", "(X=20):20")
    assert game.waiting == (Phase.ATTACK, BOB)


def test_two_passes_in_a_row_reroll_every_die_but_a_warrior_that_is_not_in_play():
    game = finder("s(4):4 `H(6):6", "d(6):1 B(8):1").play(Pass()).play(Pass(), rolls=[3, 2, 1])
    assert game.rows == ("s(4):3 `H(6):6", "d(6):2 B(8):1")
    assert game.log[1:4] == [
        "After two passes in a row, Ann rerolled every die.",
        "The Shadow d4 rerolled from 4 to 3.",
        "After two passes in a row, Bob rerolled every die.",
    ]
    assert game.play(Pass()).waiting == (Phase.ATTACK, BOB)


def test_a_bout_of_200_turns_knocks_both_buttons_out_and_counts_for_both():
    assert finder(SAFE, SAFE, turns=198).play(Pass()).position.wins == (0, 0)
    game = finder(SAFE, SAFE, turns=199).play(Pass())
    assert (game.waiting, game.position.wins) == ((Phase.BUTTON, ANN, BOB), (1, 1))
    game.play(BringIn(0), seat=ANN).play(BringIn(0), rolls=[4, 3])
    assert game.log[-1] == "Bob won the initiative."


def test_surrender_knocks_out_your_button():
    game = finder().play(Surrender())
    assert (game.waiting, game.position.wins) == ((Phase.BUTTON, ANN), (0, 1))


def test_booming_your_last_die_knocks_you_out():
    game = finder("b(6):1").play(attack(0, on=0, kind="Boom"), rolls=[1])
    assert (game.waiting, game.position.wins) == ((Phase.BUTTON, ANN), (0, 1))


def test_the_last_player_standing_wins():
    assert knock_out_bob(finder(benches=([], []), wins=(1, 1))).result == ANN


def test_most_knocked_out_ends_after_the_agreed_number_in_all():
    assert knock_out_bob(finder(knockouts=4, wins=(0, 2))).waiting == (Phase.BUTTON, BOB)
    assert knock_out_bob(finder(knockouts=3, wins=(0, 2))).result == BOB


def test_most_knocked_out_also_ends_when_a_collection_is_empty():
    assert knock_out_bob(finder(benches=([SIX], []), knockouts=3, wins=(1, 0))).result == ANN


@pytest.mark.parametrize("knockouts", [-1, 4])
def test_the_agreed_number_must_be_within_reach(knockouts):
    with pytest.raises(ValueError, match="Collections of 2 allow 1 to 3 knockouts in all"):
        started("royale", [SIX, EIGHT], [SIX, EIGHT], knockouts=knockouts)


def test_level_knockouts_make_a_draw():
    assert knock_out_bob(finder(knockouts=2, wins=(0, 1))).result is None


def test_both_collections_emptying_together_make_a_draw():
    assert finder(SAFE, SAFE, benches=([], []), wins=(1, 1), turns=199).play(Pass()).result is None


def test_auxiliary_and_reserve_dice_are_left_out():
    game = knock_out_bob(finder(benches=([SIX], [Button("Extras", "(6) r(8) +(10)")])), rolls=[4])
    assert (game.rows[BOB], len(game.position.seats[BOB].recipe)) == ("(6):4", 1)
