"""What "How to play" shows is what the rules do."""

import pytest
from msgspec.structs import replace

from buttonmen import Attack
from games.web.rules import examples
from tests.support.notation import ANN, attack, new_game, power, show, table


@pytest.mark.parametrize("strike", examples.ATTACK_EXAMPLES.values(), ids=examples.ATTACK_EXAMPLES)
def test_an_attack_is_legal_exactly_when_the_page_says_so(strike):
    game = table(show(strike.attackers), show([strike.target]))
    shown = attack(*range(len(strike.attackers)), on=0, kind=strike.kind)
    assert (shown in game.moves()) == strike.is_legal


def test_the_reader_moves_first_in_the_opening_roll():
    recipes = [" ".join(f"({die.size})" for die in row) for row in examples.OPENING]
    values = [[die.value for die in row] for row in examples.OPENING]
    assert [row[:2] for row in values] == [[1, 3], [1, 4]]  # as the text has them
    assert new_game(*recipes, rolls=values[0] + values[1]).position.initiative == ANN


def test_the_puzzle_has_just_the_three_solutions_given():
    yours, theirs = examples.PUZZLE
    attacks = [move for move in table(show(yours), show(theirs)).moves() if type(move) is Attack]
    legal = {(a.kind, tuple(yours[n] for n in a.attackers), theirs[a.targets[0]]) for a in attacks}
    assert legal == {solution[:3] for solution in examples.SOLUTIONS}
    assert len(legal) == 3


def test_the_count_is_how_that_round_is_scored():
    yours, theirs = examples.YOUR_TALLY, examples.THEIR_TALLY
    *earlier, last = yours.captured
    game = table(show([replace(yours.kept[0], value=9)]), show([replace(last, value=1)]), (1, 1))
    for number, pile in enumerate([tuple(earlier), theirs.captured]):
        seat = replace(game.position.seats[number], captured=pile)
        game.position = game.position.with_seat(number, seat)

    game.play(power(0, on=0), rolls=[5])

    assert game.position.last_scores == (80, 28)  # in half points
    assert (yours.working, yours.total) == ("6 + 8 + 20 + 6", "40")
    assert (theirs.working, theirs.total) == ("4 + 10", "14")
