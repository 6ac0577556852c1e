from tests.support.databases import SERVED_ON_BOTH, SQLITE_IS_ENOUGH, TESTS


def test_the_lists_name_tests_that_exist():
    """Otherwise a file that was renamed would quietly change its databases."""
    assert [path for path in SERVED_ON_BOTH + SQLITE_IS_ENOUGH if not (TESTS / path).exists()] == []
