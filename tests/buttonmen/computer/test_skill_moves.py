"""The search that follows every skill: what it solves, what it plays, and what it spends."""

from contextlib import suppress
from random import Random

import pytest

from buttonmen import Answer, Attack
from buttonmen.computer import PLAYERS, appraise, chance_to_win, move_appraisal
from buttonmen.computer.candidate_moves import candidate_moves
from buttonmen.computer.move_evaluation import FULL_EFFORT, moves_to_weigh
from buttonmen.computer.search import OutOfBudget
from buttonmen.computer.skill_moves import MoveSearch
from buttonmen.computer.skill_search.move_effects import effects_of
from games.computer.child_process_calls import best_move
from tests.support.endgame_solver import EndgameSolver
from tests.support.notation import seated, table
from training.matchups import buttons_by_feature
from training.solved_positions import features_in, read_solved

SOLVED = list(read_solved())
PAUSING = {"Craps", "Giant Sized"}  # the plain solver asks no question between turns
BRIEF = FULL_EFFORT.skills._replace(work=40_000)


def dice_in(position):
    return sum(len(seat.dice) for seat in position.seats)


def hard(position):
    return PLAYERS["hard"](position, position.to_act[0], Random(0))


def test_the_solved_file_has_every_skill_and_special_that_is_on_the_table_in_a_round():
    found = set().union(*(features_in(position) for position, _ in SOLVED))
    assert set(buttons_by_feature()) - found == {"Auxiliary", "Plasma"}


def test_a_plain_solver_agrees_with_the_smallest_solved_positions():
    """It plays every move by the rules, and knows nothing of numbered or merged dice."""
    checked = set()
    for position, solved in SOLVED:
        features = features_in(position)
        if dice_in(position) <= 4 and not features <= checked | PAUSING and not features & PAUSING:
            with suppress(OutOfBudget):
                moves, chances = zip(*solved, strict=True)
                assert EndgameSolver(400).solve(position, moves) == pytest.approx(chances, abs=1e-4)
                checked |= features
    assert len(checked) > 40


def test_hard_gives_away_little_on_solved_positions():
    lost = [
        max(chance for _, chance in solved) - next(c for move, c in solved if move == played)
        for position, solved in SOLVED[::40]
        for played in [hard(position)]
    ]
    assert sum(lost) / len(lost) < 0.003


def test_a_trip_that_can_fail_again_and_again_is_solved():
    """A Trip wins 3 times in 4. After a failed one, the other die takes the lower."""
    position = table("t(2):1", "t(2):2").position
    assert chance_to_win(position, 0) == (pytest.approx(3 / 4), True)
    # Fire dice make no Power attacks, so after two failed Trips it is her turn again.
    position = table("tF(2):1", "tF(2):2").position
    assert chance_to_win(position, 0) == (pytest.approx(0.75 / (1 - 1 / 16)), True)


def test_a_giant_sized_die_may_be_raised_after_its_roll():
    """She takes the 1. Her d2 is then safe from the 3, and takes it, only by being raised."""
    assert chance_to_win(table("O(2):2", "(2):1 M(3):3").position, 0) == (1, True)


@pytest.mark.parametrize("own", ["t(4):2 H(8):5 (X=9):7 (6):3", "t(4):2 (X=9)?:7 (6):3 (8):1"])
def test_chances_do_not_depend_on_the_seat_or_on_what_was_searched_before(own, monkeypatch):
    monkeypatch.setattr(move_appraisal, "SKILL_EFFORT", BRIEF)
    theirs = "m(10):6 B(12):9 (6):1"
    effects_of.cache_clear()
    found = appraise(table(own, theirs).position, 0)
    assert appraise(table(theirs, own, to_act=(1,)).position, 1) == found
    assert not found[0].exact


def test_a_swing_letter_that_no_skill_uses_changes_no_chance(monkeypatch):
    monkeypatch.setattr(move_appraisal, "SKILL_EFFORT", BRIEF)
    tables = (table(f"t(4):2 H(8):5 ({d}):7 (6):3", "m(10):6 (12):9 (6):1") for d in ("X=9", "9"))
    with_letter, without = (appraise(each.position, 0) for each in tables)
    assert with_letter == without


def test_it_stops_near_its_budget_where_every_move_is_costly():
    position = table("t@(20):9 " * 3 + "t(Z=30)!:3 " * 3, "@(30):17 (Z=30,Z=30)?:9 (99):7").position
    moves = candidate_moves(position, 0, 60)
    search = MoveSearch(position, moves, FULL_EFFORT.skills, tries=3)
    search.search_all()
    assert 0 < len(search.moves) < len(moves)
    assert search._states.tally.work < 2.5 * FULL_EFFORT.skills.work  # it finishes one move


def test_it_follows_skills_in_a_format_that_keeps_no_score():
    def chance(code):
        theirs = " ".join(code + die for die in ["(6):6", "(8):7", "(4):1"])
        return appraise(seated("royale", "(6):2 (8):3 (10):1", theirs).position, 0)[0].chance

    assert chance("G") < chance("") - 0.1


def test_a_chance_that_has_not_settled_is_not_called_exact():
    """She trips until she succeeds, 1 time in 99, and can never be taken."""
    found = chance_to_win(table("t(1):1", "s(99):70").position, 0)
    assert found.chance > 0.9
    assert not found.exact or found.chance == pytest.approx(1)


def test_costly_trips_crowd_out_no_other_move():
    position = table("t(20):5 (12):11 (8):6", "@(20):12 @(12):2 @(10):9").position
    moves = moves_to_weigh(position, 0, FULL_EFFORT)
    left_out = moves[len(MoveSearch(position, moves, FULL_EFFORT.skills, tries=3).moves) :]
    assert {move.kind for move in left_out} == {"Trip"}


def test_equally_good_moves_have_equal_chances():
    found = appraise(table("F(6):4 (4/12=4)!:2", "k(6):4 p(8):2").position, 0)
    assert {each.chance for each in found if each.chance > 0.999} == {1}


def test_advice_saves_a_reroll_that_gains_little():
    position = table("R(20):2 R(12):1 R(6):2", "(10):2 (8):3").position
    assert isinstance(appraise(position, 0)[0].action, Answer)
    assert isinstance(best_move(position, 0)[0], Attack)
