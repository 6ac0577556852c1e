from tests.support.databases import DATABASES_DIFFER, SQLITE_IS_ENOUGH, TESTS


def test_the_lists_name_tests_that_exist():
    """Otherwise a file that was renamed would quietly lose its second database."""
    assert [
        path for path in DATABASES_DIFFER + SQLITE_IS_ENOUGH if not (TESTS / path).exists()
    ] == []
