import pytest

from analysis.move_display import show_move
from buttonmen import Focus
from tests.support.notation import power, table


@pytest.mark.parametrize(
    ("own", "action", "words", "used"),
    [
        (
            "f(8):5 f(6):4",
            Focus({0: 1, 1: 4}),
            "Turn the Focus d8 showing 5 to 1 to take the initiative.",
            [True, False],
        ),
        ("f(8):1", Focus({0: 1}), "Take the initiative with the dice as they lie.", [False]),
        (
            "(8):2 F(6):5 F(4):3",
            power(0, on=0, fire={1: 4, 2: 3}),
            "Power attack with the d8 showing 2 on the d6 showing 3. "
            "Turn the Fire d6 showing 5 to 4 to help.",
            [True, True, False],
        ),
        (
            "(8):7 F(6):5",
            power(0, on=0, fire={1: 5}),
            "Power attack with the d8 showing 7 on the d6 showing 3.",
            [True, False],
        ),
    ],
)
def test_a_die_that_is_left_as_it_lies_has_no_part_in_the_move(own, action, words, used):
    shown = show_move(table(own, "(6):3").position, action, near=0)
    assert shown.words == words
    assert [is_used for _, is_used in shown.lines[1].dice] == used
