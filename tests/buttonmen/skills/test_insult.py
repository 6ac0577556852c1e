from buttonmen import Pass
from tests.support.notation import kinds, table


def test_no_skill_attack_takes_it_even_by_one_die():
    assert kinds("(6):2 (6):3", "I(8):5") == set()
    assert kinds("(6):5", "I(8):5") == {"Power"}


def test_it_joins_skill_attacks_itself():
    assert kinds("I(6):2 (6):3", "(8):5") == {"Skill"}


def test_with_stealth_it_cannot_be_captured_at_all():
    assert table("z(6):5 t(6):2 s(6):3", "Id(8):5").moves() == [Pass()]
