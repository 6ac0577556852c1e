"""Which databases a `storage` test runs on in CI.

Both, but for some slow ones that commit nothing themselves: those that start a server, and those
in `SQLITE_IS_ENOUGH`.
"""

from pathlib import Path

TESTS = Path(__file__).parents[1]

# SQLite takes a third less work, and these are about rules, pages or allauth and not our queries.
SQLITE_IS_ENOUGH = (
    "accounts/test_addresses.py",
    "accounts/test_passwords.py",
    "accounts/test_sign_in.py",
    "accounts/test_sign_up.py",
    "analysis/test_board.py",
    "analysis/test_lab.py",
    "analysis/test_review.py",
    "api/responder/test_whole_games.py",
    "games/web/browse/test_browse_pages.py",
    "games/computer/test_advice.py",
    "games/web/lobby/test_formats.py",
    "games/web/replay",
    "games/web/rules",
    "games/web/table/test_choices.py",
    "games/web/table/test_formats.py",
    "games/web/table/test_hints_and_marks.py",
    "games/web/table/test_secrecy.py",
    "games/play/test_secret_choices.py",
    "notifications/mail",
    "notifications/preferences",
    "notifications/test_web_push.py",
    "notifications/test_delivery_times.py",
    "safety/test_access.py",  # every route; test_markup.py takes PostgreSQL through every page
)

# Servers whose live updates are the point, and which pass through Redis beside PostgreSQL.
SERVED_ON_BOTH = (
    "api/v1/test_real_server.py",
    "games/web/live/test_sockets.py",
)


def databases_for(item):
    """Never none, so that every test has a job."""
    if item.get_closest_marker("services"):
        return ["postgresql"]
    is_slow = "prepared" in item.fixturenames or is_among(item, SQLITE_IS_ENOUGH)
    if is_slow and not (commits(item) or is_among(item, SERVED_ON_BOTH)):
        return ["sqlite"]
    return ["postgresql", "sqlite"]


def commits(item):
    marker = item.get_closest_marker("django_db")
    return "transactional_db" in item.fixturenames or (marker and marker.kwargs.get("transaction"))


def is_among(item, paths):
    return any(item.path.is_relative_to(TESTS / path) for path in paths)
