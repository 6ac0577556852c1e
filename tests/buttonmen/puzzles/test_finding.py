"""Which positions make puzzles, and what is said of them. The figures were worked out by hand."""

import json

import pytest
from msgspec.structs import replace

from buttonmen import Attack, IllegalMove, Pass, Surrender, storage
from buttonmen.puzzles import Puzzle
from buttonmen.puzzles.finding import find_puzzle
from tests.support.notation import BOB, power, row, seated, skill, table


def turn(own, theirs, won="", lost="", **fields):
    """Return a duel with Ann to move, who has captured `won` and lost `lost`."""
    position = table(own, theirs, **fields).position
    ann, bob = position.seats
    seats = (replace(ann, captured=row(won)), replace(bob, captured=row(lost)))
    return replace(position, seats=seats)


# The d20 wins by surviving one turn. The d10 would reach it on a 1, and the d6 on 1 to 5.
THREAT = ("(20):16", "(6):5 (10):1")


def test_every_move_has_its_exact_chance():
    puzzle = find_puzzle(turn(*THREAT))
    assert [(move.action, move.chance) for move in puzzle.moves] == [
        (power(0, on=0), 0.95),
        (power(0, on=1), 0.75),
    ]


@pytest.mark.parametrize(
    ("position", "themes", "explanation"),
    [
        (
            turn(*THREAT),
            ["Remove the threat"],
            "Taking the d6 with your d20 removes the bigger threat to your d20, so your opponent "
            "can capture it next turn 5% of the time, compared with 25% after taking the d10 with "
            "your d20.",
        ),
        (
            turn("(4):4 (20):11", "(6):2 (8):6", lost="(8):1"),
            ["Protect a die"],
            "Taking the d6 with your d4 keeps your d20 on 11, so your opponent cannot capture it "
            "next turn, while taking the d8 with your d20 lets them do so 10% of the time.",
        ),
        (
            turn("(4):4", "(8):4 p(12):3", lost="(4):1"),
            ["Poison"],
            "Taking the d8 with your d4 leaves your opponent with the Poison d12, which costs them "
            "12 points if they keep it and costs you 6 if you capture it.",
        ),
        (
            turn("(6):1 `(4):4", "ps(12):5"),
            ["Passing", "Warrior"],
            "A Warrior never has to attack, and you lead by 15 points against dice that have no "
            "attack, so passing wins the round.",
        ),
    ],
)
def test_the_reason_is_named(position, themes, explanation):
    puzzle = find_puzzle(position)
    assert (puzzle.theme_names, puzzle.explanation) == (themes, explanation)


def test_a_skill_that_changes_nothing_is_no_theme():
    assert find_puzzle(turn("z(20):16", "g(6):5 z(10):1")).themes == ("threat",)


@pytest.mark.parametrize(
    "position",
    [
        pytest.param(turn("(20):16", "(6):1 (10):5"), id="the greedy move is best"),
        pytest.param(turn("(20):16", "(6):2 (10):1"), id="a gap of 5 points"),
        pytest.param(turn("(20):4", "(6):5 (10):1"), id="one move"),
        pytest.param(turn(*THREAT, won="(30):1"), id="every move wins"),
        pytest.param(turn("(20):16", "t(6):5 (10):1"), id="a skill that is not solved"),
        pytest.param(turn(*THREAT, specials=("", "cheese-weasel")), id="a special"),
        pytest.param(turn("(20):16 (1):1", "(6):5 `(4):4 (2):2", passes=1), id="after a choice"),
        pytest.param(turn("(20):16 " * 4, "(6):5 " * 4), id="too many dice"),
        pytest.param(seated("tag-team", *THREAT, "(4):1", "(4):1").position, id="not a duel"),
    ],
)
def test_other_positions_make_no_puzzle(position):
    assert find_puzzle(position) is None


def test_a_gap_of_exactly_ten_points_is_enough():
    assert find_puzzle(turn("(20):16", "(6):3 (10):1")).best.chance == 0.95


def test_it_gives_up_at_its_budget():
    assert find_puzzle(turn(*THREAT), budget=10) is None
    assert find_puzzle(turn("(99):90 (98):80 (97):70", "(96):9 (95):8 (94):7"), budget=500) is None


def test_either_seat_gets_the_same_puzzle():
    ours = find_puzzle(turn(*THREAT))
    theirs = find_puzzle(turn(*reversed(THREAT), to_act=(BOB,), round=3))
    assert (theirs.id, theirs.moves) == (ours.id, ours.moves)
    assert [seat.button_name for seat in theirs.position.seats] == ["Bob", "Ann"]


def test_the_id_is_stable_and_depends_on_the_score():
    assert find_puzzle(turn(*THREAT)).id == "f10a4e86ec31"
    assert find_puzzle(turn(*THREAT, lost="(2):1")).id != "f10a4e86ec31"


def test_a_puzzle_survives_json():
    puzzle = find_puzzle(turn(*THREAT))
    assert storage.load(json.loads(json.dumps(storage.dump(puzzle))), Puzzle) == puzzle


def test_a_move_is_found_however_it_is_written():
    group = find_puzzle(turn("(2):1 (2):1", "(6):2 p(12):2", won="(6):1"))
    assert group.move_for(Attack((1, 0), (0,))) == group.move_for(skill(0, 1, on=0)) == group.best
    alone = find_puzzle(turn("(20):5", "(6):5 (10):1"))
    assert alone.move_for(skill(0, on=0)) == alone.move_for(power(0, on=0)) == alone.best
    equal = find_puzzle(turn("(10):7 (10):7", "(8):7 (12):1", lost="(20):1"))
    assert equal.move_for(power(0, on=0)) == equal.move_for(power(1, on=0)) == equal.best


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (Pass(), "you cannot pass"),
        (Surrender(), "an attack or a pass"),
        (power(0, on=7), "not on the table"),
        (skill(0, on=0), "16"),
    ],
)
def test_an_illegal_answer_is_refused(action, message):
    with pytest.raises(IllegalMove, match=message):
        find_puzzle(turn(*THREAT)).move_for(action)
