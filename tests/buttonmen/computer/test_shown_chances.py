"""The chances that `appraise` gives: near the truth, and the same however they are asked for."""

import pytest
from msgspec.structs import replace

from buttonmen import Choose, Die, Phase, RandomChance, apply, legal_actions
from buttonmen.computer import PLAYERS, appraise, move_appraisal
from buttonmen.computer.deep_search import MIN_FIRST_ROLLS, DeepSearch
from buttonmen.computer.move_appraisal import SKILL_EFFORT
from buttonmen.computer.opening_chances import Pairing, shown_chance, unrolled
from buttonmen.computer.pre_roll_choices import rank_pre_roll_moves
from buttonmen.lookahead_skills import ESTIMATE_ERROR
from tests.support.notation import new_game, power, row, show, table

# The true chances are from a search of every move and roll to the end of the round.
SOLVED = [
    (
        "(4):3 (6):2 (10):5",
        "(4):2 (6):5 (8):3 (8):7",
        {
            ((0,), 0): 0.037,
            ((1,), 0): 0.063,
            ((2,), 0): 0.096,
            ((2,), 1): 0.187,
            ((0, 1), 1): 0.098,
            ((0,), 2): 0.072,
            ((2,), 2): 0.217,
            ((1, 2), 3): 0.375,
        },
    ),
    (
        "(4):1 (6):4 (8):3 (12):7",
        "(6):4 (10):3 (12):8",
        {
            ((1,), 0): 0.545,
            ((3,), 0): 0.557,
            ((0, 2), 0): 0.626,
            ((1,), 1): 0.65,
            ((2,), 1): 0.68,
            ((3,), 1): 0.663,
            ((0, 3), 2): 0.876,
            ((0, 1, 2), 2): 0.809,
        },
    ),
]


@pytest.fixture
def brief(monkeypatch):
    """Search less, for tests that do not depend on accuracy."""
    monkeypatch.setattr(move_appraisal, "SEARCHED_POSITIONS", 12_000)
    monkeypatch.setattr(move_appraisal, "SKILL_EFFORT", SKILL_EFFORT._replace(work=40_000))


def by_move(found):
    return {repr(each.action): each.chance for each in found}


def test_a_move_that_only_looks_good_gets_its_true_chance():
    position = table("(20):4 (10):6 (20):14", "(20):13 (8):2 (10):1").position
    position = position.with_seat(1, replace(position.seats[1], captured=(Die((6,)),)))
    assert by_move(appraise(position, 0))[repr(power(1, on=1))] == pytest.approx(0.300, abs=0.001)


@pytest.mark.parametrize(("own", "theirs", "truths"), SOLVED)
def test_every_move_is_estimated_near_its_true_chance(own, theirs, truths):
    found = appraise(table(own, theirs).position, 0)
    assert not any(each.exact for each in found)
    chances = {(each.action.attackers, each.action.targets[0]): each.chance for each in found}
    assert chances == pytest.approx(truths, abs=ESTIMATE_ERROR)


def test_no_chance_depends_on_which_move_was_played(brief):
    position = table("(4):1 (6):3 (6):3 t(10):4", "(4):3 (8):4 (8):4 (12):7").position
    listed = appraise(position, 0)
    for played in list(legal_actions(position, 0))[::4]:
        found = appraise(position, 0, also=played)
        assert played in [each.action for each in found]
        assert [each.chance for each in found] == [each.chance for each in listed]


def test_a_move_outside_the_sample_is_added_and_changes_no_other(brief):
    position = table("(Z=8)!:8 (6):2 (4):1", "(6):5 (8):7 (10):6 (12):11").position
    listed = by_move(appraise(position, 0))
    played = next(move for move in legal_actions(position, 0) if repr(move) not in listed)
    found = by_move(appraise(position, 0, also=played))
    assert 0 < found.pop(repr(played)) < 1
    assert found == listed


@pytest.mark.parametrize(
    ("own", "theirs", "phase"),
    [
        ("(6):2 (6):4 z(8):6 F(10):3", "(4):4 (4):2 (12):6 (20):9", Phase.ATTACK),
        ("f(6):5 f(8):4 c(10):9 (12):3", "(4):2 (6):4 (6):6 (20):9", Phase.INITIATIVE),
    ],
)
def test_no_chance_depends_on_the_order_of_the_dice(brief, own, theirs, phase):
    def chances(step):
        rows = (" ".join(text.split()[::step]) for text in (own, theirs))
        position = table(*rows, phase=phase).position
        found = appraise(position, 0)
        after = (apply(position, 0, each.action, RandomChance(0)).position for each in found)
        captured = [sorted(show(each.seats[0].captured).split()) for each in after]
        return [each.chance for each in found], captured if phase is Phase.ATTACK else None

    assert chances(1) == chances(-1)


def test_the_work_is_bounded_where_each_side_has_dozens_of_moves(brief, monkeypatch):
    sizes, look_ahead = [], DeepSearch._look_ahead

    def counted(self, batch, rolls):
        sizes.append(batch.number * rolls)
        return look_ahead(self, batch, rolls)

    monkeypatch.setattr(DeepSearch, "_look_ahead", counted)
    own = "(20):1 (20):2 (20):3 (20):4 (20):5 (20):6"
    theirs = "(20):7 (20):8 (20):9 (20):10 (20):11 (20):12"
    moves = len(appraise(table(own, theirs).position, 0))
    assert moves >= 25
    assert 0 < sum(sizes) <= moves * MIN_FIRST_ROLLS


def test_the_two_sides_chances_before_the_roll_add_up():
    one, other = (unrolled(row(text)) for text in ("(4):1 (X=9):1 (20):1", "(12):1 (6):1 (8):1"))
    total = shown_chance(one, [other], Pairing()) + shown_chance(other[::-1], [one], Pairing())
    assert total == pytest.approx(1, abs=1e-9)


def sizing(theirs, kept=None, **fields):
    """Return Ann's choice of sizes in round 1, or in round 2 after Bob played with `kept`."""
    position = new_game("(6) (8) (4/20)", theirs).position
    if kept:
        rival = replace(position.seats[1], lineup=row(kept), **fields)
        position = replace(position.with_seat(1, rival), round=2, losers=(0,), to_act=(0,))
    return position


def test_an_opponent_who_is_choosing_is_taken_to_choose_well():
    """Bob's 30 is far better than his 1, which counts as mid-range."""
    assert appraise(sizing("(6) (8) (1/30)"), 0) == appraise(sizing("(6) (8) (30)"), 0)


def test_an_opponent_who_keeps_bad_sizes_is_known_to_have_them():
    position = sizing("(6) (8) (1/30)", kept="(6):1 (8):1 (1/30=1):1")
    assert appraise(position, 0) == appraise(sizing("(6) (8) (1)"), 0)


def test_an_opponent_who_chooses_last_is_not_held_to_the_last_rounds_sizes():
    position = sizing("(6) (8) (1/30)", kept="(6):1 (8):1 (1/30=1):1", chooses_last=True)
    assert appraise(position, 0) == appraise(sizing("(6) (8) (30)"), 0)


def test_hard_sizes_its_dice_against_a_good_choice_and_not_a_mid_range_one():
    """Against a d20 a d1 wins about 46% of rounds and a d8 35%. Against a d2 the d8 is better."""
    position = new_game("(10) (10) (1/8)", "(6) (8) (2/20)").position
    assert PLAYERS["hard"](position, 0, None) == Choose(options=(1,))
    assert rank_pre_roll_moves(position, 0, 10_000)[0].action == Choose(options=(8,))


def test_a_choice_of_sizes_outside_the_sample_changes_no_other():
    position = new_game("(6) (P)", "(6) (12)").position
    listed = by_move(appraise(position, 0))
    played = next(move for move in legal_actions(position, 0) if repr(move) not in listed)
    found = by_move(appraise(position, 0, also=played))
    assert 0 < found.pop(repr(played)) < 1
    assert found == listed
