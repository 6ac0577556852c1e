import pytest

from buttonmen import Button, Choose, Decline, Focus, Pass, Rules, Surrender, Tape, start
from tests.support.notation import ANN, BOB, new_game, power, table

PLAIN = Button("Plain", "(6)")


@pytest.mark.parametrize("seat", [BOB, 2, -1])
def test_only_a_seat_that_is_awaited_may_move(seat):
    game = table("(6):3", "(6):3")
    assert game.moves(seat) == []
    assert game.refusal(power(0, on=0), seat) == "It is not your turn."


@pytest.mark.parametrize("seat", [ANN, BOB])
def test_nobody_moves_once_the_game_is_over(seat):
    game = table("(6):3", "(6):3", wins_needed=(1, 1)).play(Surrender())
    assert game.moves(seat) == []
    assert game.refusal(Pass(), seat) == "This game is over."


@pytest.mark.parametrize("action", [Focus({0: 1}), Decline(), power(0, on=0), Pass(), Surrender()])
def test_sizes_come_before_any_other_move(action):
    assert new_game("(X)", "(6)").refusal(action) == "Choose the sizes of your dice first."


@pytest.mark.parametrize("action", [Choose(), power(0, on=0), Pass(), Surrender()])
def test_the_initiative_is_settled_before_the_first_turn(action):
    game = new_game("f(6)", "(6)", rolls=[5, 3])
    assert game.refusal(action) == "First decide whether to try for the initiative."


@pytest.mark.parametrize("action", [Choose(), Focus({0: 1}), Decline()])
def test_sizes_and_initiative_are_closed_once_turns_begin(action):
    game = table("f(6):3", "(6):3")
    assert game.refusal(action) == "The round has begun: attack, pass or surrender."


@pytest.mark.parametrize("wins_needed", [(0, 3), (3, 6), (3,), (3, 3, 3)])
def test_each_side_needs_one_to_five_wins(wins_needed):
    with pytest.raises(ValueError, match="Each of the 2 sides needs 1 to 5 round wins"):
        new_game("(X)", "(X)", wins_needed=wins_needed)


@pytest.mark.parametrize("count", [0, 1, 3])
def test_a_duel_takes_two_buttons(count):
    with pytest.raises(ValueError, match=f"Duel is for 2 players, not {count}"):
        start([PLAIN] * count, Tape())


def test_an_unknown_format_is_named():
    with pytest.raises(ValueError, match="There is no format called 'brawl'"):
        start([PLAIN, PLAIN], Tape(), Rules(format="brawl"))
