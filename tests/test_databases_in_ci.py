from tests.support.databases import CAN_DIFFER, SERVED_ON_BOTH, SQLITE_IS_ENOUGH, TESTS


def test_the_lists_name_tests_that_exist():
    """Otherwise a file that was renamed would quietly change its databases."""
    listed = CAN_DIFFER + SERVED_ON_BOTH + SQLITE_IS_ENOUGH
    assert [path for path in listed if not (TESTS / path).exists()] == []
