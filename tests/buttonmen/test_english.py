import pytest

from buttonmen.english import listed_briefly


@pytest.mark.parametrize(
    ("names", "named", "said"),
    [
        ("a", 2, "a"),
        ("abc", 2, "a, b and c"),
        ("abcd", 2, "a, b and 2 others"),
        ("abcd", 3, "a, b, c and d"),
        ("abcde", 3, "a, b, c and 2 others"),
    ],
)
def test_only_two_or_more_names_are_left_out(names, named, said):
    assert listed_briefly(names, named) == said
