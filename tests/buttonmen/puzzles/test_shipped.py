"""The puzzles that come with the package, and the command that makes them."""

from collections import Counter
from math import prod
from random import Random

import pytest

from buttonmen import legal_actions
from buttonmen.computer import PLAYERS
from buttonmen.puzzles import THEMES, shipped_puzzles
from buttonmen.puzzles.finding import find_puzzle
from buttonmen.puzzles.shipped import read_puzzles
from tests.support.plain_solver import chances_of_moves
from training.puzzles import likeness, main

MAIN_THEMES = ("protect", "reroll", "threat", "score", "passing", "next-attack", "poison", "shadow")


def smallest(theme):
    """Return the two puzzles of the theme that are quickest to solve."""

    def work(puzzle):
        return prod(4 * die.ways_to_fall for seat in puzzle.position.seats for die in seat.dice)

    return sorted((each for each in shipped_puzzles() if theme in each.themes), key=work)[:2]


@pytest.mark.parametrize("theme", MAIN_THEMES)
def test_the_real_rules_give_the_same_chances(theme):
    first, second = smallest(theme)
    for puzzle in (first, second):
        for action, chance in chances_of_moves(puzzle.position):
            assert puzzle.move_for(action).chance == pytest.approx(chance, abs=1e-8)


def test_each_has_one_answer_that_is_not_the_greedy_move():
    for puzzle in shipped_puzzles():
        assert puzzle.best.chance - puzzle.moves[1].chance > 0.1 - 1e-8
        assert puzzle.move_for(PLAYERS["greedy"](puzzle.position, 0, Random(0))) != puzzle.best


def test_each_lists_every_legal_move_once():
    for puzzle in shipped_puzzles():
        listed = [action for move in puzzle.moves for action in (move.action, *move.same)]
        assert sorted(listed, key=repr) == sorted(legal_actions(puzzle.position, 0), key=repr)


def test_they_are_many_and_varied():
    puzzles = shipped_puzzles()
    assert len(puzzles) >= 1000
    assert len({each.id for each in puzzles}) == len(puzzles)
    assert len({likeness(each.position) for each in puzzles}) == len(puzzles)
    themes = Counter(theme for each in puzzles for theme in each.themes)
    assert set(themes) <= set(THEMES)
    assert min(themes[theme] for theme in MAIN_THEMES) >= 20
    assert {each.rating // 200 * 200 for each in puzzles} == set(range(800, 2201, 200))


def test_the_file_is_what_the_code_makes_of_its_positions():
    for theme in MAIN_THEMES:
        for puzzle in smallest(theme):
            assert find_puzzle(puzzle.position) == puzzle


def test_the_command_makes_the_same_file_from_the_same_seed(tmp_path):
    first, second = tmp_path / "first.gz", tmp_path / "second.gz"
    for path in (first, second):
        main(["--count", "1", "--seed", "1", "--output", str(path)])
    assert len(read_puzzles(first)) == 1
    assert first.read_bytes() == second.read_bytes()
