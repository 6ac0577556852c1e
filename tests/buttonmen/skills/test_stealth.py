import pytest

from buttonmen import Pass
from tests.support.notation import kinds, table


def test_it_attacks_only_in_a_skill_attack_of_two_or_more_dice():
    assert kinds("d(8):5", "(8):5") == set()
    assert kinds("d(8):2 (4):3", "(8):5") == {"Skill"}


def test_it_is_captured_only_by_such_an_attack():
    assert kinds("tzs(8):5", "d(8):5") == kinds("(8):5", "d(8):5") == set()
    assert kinds("z(8):5", "d(8):2 (4):3") == set()
    assert kinds("(8):2 (4):3", "d(8):5") == {"Skill"}


@pytest.mark.parametrize("code", "tzsBb#")
def test_the_attacks_that_its_other_skills_bring_are_not_available(code):
    assert table(f"d{code}(8):5", "(8):5 (4):2 (4):3").moves() == [Pass()]
