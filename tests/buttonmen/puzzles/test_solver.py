"""The puzzles' solver, against one that knows only `apply`."""

from random import Random

import pytest

from buttonmen.puzzles.solver import Solver, State
from buttonmen.puzzles.themes import ACTING_SKILLS
from tests.support.notation import table
from tests.support.plain_solver import chances_of_moves

FORMS = {"?": "{}(T=2)?:{}", "~": "~[3]{}(3):{}"}


def small_die(random, codes):
    """Return a die of up to three sides with these skills."""
    plain = "".join(code for code in codes if code not in FORMS)
    form = next((FORMS[code] for code in codes if code in FORMS), "{}(3):{}")
    return form.format(plain, random.randint(1, 2))


@pytest.mark.parametrize("skill", ACTING_SKILLS, ids=lambda skill: skill.name)
def test_each_skill_is_solved_as_the_rules_play_it(skill):
    random = Random(skill.name)
    for _ in range(1 if skill.name == "Mood" else 3):  # Mood is slow to solve
        second = random.choice("pnvsmkzB".replace(skill.code, ""))
        alone = skill.code.replace("?", "")
        dice = [small_die(random, codes) for codes in (alone, "", skill.code + second, "")]
        random.shuffle(dice)
        position = table(" ".join(dice[:2]), " ".join(dice[2:])).position
        solver, state = Solver(100_000), State(*(seat.dice for seat in position.seats), 0)
        assert [
            (move.action, pytest.approx(solver.chance_after(state, move)))
            for move in solver.moves(state)
        ] == chances_of_moves(position)
