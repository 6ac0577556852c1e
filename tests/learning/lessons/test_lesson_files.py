"""Reading a lesson's file, and judging moves by each kind of goal."""

import pytest

from buttonmen import Attack, Choose, Decline, Focus, Reserve
from learning.lessons.catalogue import read_lessons
from learning.lessons.definition import Goal, Step
from learning.lessons.file_reader import LessonError, read_lesson
from tests.support.lessons import is_accepted

GOOD = """
title = "Power"
summary = "One on one."

[[steps]]
text = "Attack."
task = "Take the 4"
yours = "(8):6"
theirs = "(6):4 (12):9"
success = "Good."

[[steps.goals]]
targets = "(6):4"
missed = "Not that one."
"""
DICE = 'yours = "(8):6"\ntheirs = "(6):4 (12):9"'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Power"', "Power", "01-power.toml: Invalid value (at line 2"),
        ("task =", "tsk =", "unknown field `tsk` - at `$.steps[0]`"),
        ('success = "Good."', "", "missing required field `success`"),
        ("Attack.", "Attack. " * 20, "length <= 140 - at `$.steps[0].text`"),
        ("text =", 'phase = "lunch"\ntext =', "'lunch' - at `$.steps[0].phase`"),
        ("(8):6", "(8):9", "01-power.toml, step 1: Die 1, (8):9"),
        ("(8):6", "(8):6 " * 6, "at most 5 dice"),
        ('targets = "(6):4"', 'targets = "(6):5"', "(6):5 is not in `theirs`"),
        ('targets = "(6):4"', 'uses = "(6):4"', "(6):4 is not in `yours`"),
        ('targets = "(6):4"', 'targets = "(12):9"', "No legal move meets its goals"),
        ('targets = "(6):4"', 'attack = "Kick"', "There is no Kick attack"),
        ('targets = "(6):4"', "", "A goal needs a condition"),
        ('targets = "(6):4"', "names_first = true", "`names_first` is the goal of the phase"),
        (DICE, 'phase = "choose"\nyours = "(X)"\ntheirs = "(X)"', "dice of fixed sizes"),
        (DICE, 'yours = "(8):6"\ntheirs = "(6):4"\nthey_took = "(10):1"', "draws the round"),
    ],
)
def test_a_malformed_file_is_refused_with_its_cause(tmp_path, old, new, message):
    path = tmp_path / "01-power.toml"
    path.write_text(GOOD.replace(old, new))
    with pytest.raises(LessonError) as error:
        read_lesson(path)
    assert message in str(error.value)


def test_a_file_needs_a_numbered_name_of_its_own(tmp_path):
    (folder := tmp_path / "skills").mkdir()
    (folder / "01-power.toml").write_text(GOOD)
    assert list(read_lessons(tmp_path)) == ["power"]

    (second := folder / "02-power.toml").write_text(GOOD)
    with pytest.raises(LessonError, match="another lesson called power"):
        read_lessons(tmp_path)
    second.rename(folder / "Power.toml")
    with pytest.raises(LessonError, match="named like 01-power"):
        read_lessons(tmp_path)


ROLLED = ("attack", "(8):6 z(10):5", "(4):2 (20):3 (12):9")
SMALL, BIG, SPEED = Attack((0,), (0,)), Attack((0,), (1,)), Attack((1,), (0, 1))


@pytest.mark.parametrize(
    ("setting", "condition", "meeting", "missing"),
    [
        (ROLLED, {"targets": "(20):3"}, [BIG, SPEED], [SMALL]),
        (ROLLED, {"uses": "z(10):5"}, [SPEED], [BIG]),
        (ROLLED, {"keeps": "z(10):5"}, [BIG], [SPEED]),
        (ROLLED, {"attack": "Speed"}, [SPEED], [BIG]),
        (ROLLED, {"leads": True}, [BIG, SPEED], [SMALL]),
        (ROLLED, {"leads": True, "attack": "Power"}, [BIG], [SMALL, SPEED]),
        (
            ("choose", "(X)", "(6)"),
            {"size": (5, 6)},
            [Choose({"X": 5}), Choose({"X": 6})],
            [Choose({"X": 4}), Choose({"X": 7})],
        ),
        (("reserve", "(4) r(8)", "(6)"), {"plays_with": "(4) (8)"}, [Reserve(1)], [Reserve()]),
        (("initiative", "f(8):5", "(6):3"), {"goes_first": True}, [Focus({0: 2})], [Decline()]),
    ],
)
def test_a_goal_accepts_every_move_that_meets_it(setting, condition, meeting, missing):
    phase, yours, theirs = setting
    goals = (Goal("No.", **condition),)
    step = Step("", "", yours, theirs, "", phase=phase, rolls=(1,), goals=goals)
    assert [move for move in meeting + missing if is_accepted(step, move)] == meeting
