import pytest

from tests.support.notation import kinds


@pytest.mark.parametrize("value", [4, 0])
def test_showing_even_it_makes_power_attacks(value):
    assert kinds(f"q({value}):{value}", "I(0):0") == {"Power"}


def test_showing_even_it_makes_no_shadow_attack():
    assert kinds("q(8):4", "(8):5") == set()


def test_showing_odd_it_makes_shadow_attacks_instead():
    assert (kinds("q(8):5", "(8):6"), kinds("q(8):5", "(8):4")) == ({"Shadow"}, set())


@pytest.mark.parametrize("value", [2, 3])
def test_skill_attacks_are_unaffected(value):
    assert kinds(f"q(8):{value} (4):1", f"(8):{value + 1}") == {"Skill"}


def test_with_shadow_it_never_makes_power_attacks():
    assert (kinds("qs(8):4", "(8):6"), kinds("qs(8):4", "(8):3")) == ({"Shadow"}, set())
