"""Which database a `storage` test runs on in CI.

It runs on PostgreSQL, which is the stricter, unless it starts a server or is in `SQLITE_IS_ENOUGH`.
It runs on both if it commits, as races and restores do, or is in `DATABASES_DIFFER`.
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
    "games/computer/test_advice.py",
    "games/replay",
    "games/rules",
    "games/table/test_choices.py",
    "games/table/test_formats.py",
    "games/table/test_guidance.py",
    "notifications/mail",
    "notifications/test_push.py",
    "safety/test_access.py",  # every route; test_markup.py takes PostgreSQL through every page
)

DATABASES_DIFFER = (
    # SQL that we write, or keep ready
    "buttonmen_site/test_clearing.py",
    "buttonmen_site/test_sessions.py",
    "games/catalogue/test_stock.py",
    "games/test_statements.py",
    "notifications/test_sending.py",
    "stats/counting",
    # JSON lookups, regular expressions, letter case and the order of nulls
    "accounts/test_models.py",
    "analysis/test_jobs.py",
    "api/responder/test_finding.py",
    "games/browse/test_search.py",
    "games/home/test_open_games.py",
    "games/picker",
    "games/table/test_queue.py",
    "stats/search",
    "tournaments/pages/test_creating.py",
    # Odd input: PostgreSQL refuses a NUL, and SQLite a huge number
    "api/v1/test_errors.py",
    "api/v1/test_schema.py",
    "safety/test_fuzzing.py",
    # Live updates, which pass through Redis beside PostgreSQL
    "api/v1/test_served.py",
    "games/live/test_sockets.py",
)


def databases_for(item):
    """Never none, so that every test has a job."""
    if item.get_closest_marker("services"):
        return ["postgresql"]
    if commits(item) or is_among(item, DATABASES_DIFFER):
        return ["postgresql", "sqlite"]
    if "serve" in item.fixturenames or is_among(item, SQLITE_IS_ENOUGH):
        return ["sqlite"]
    return ["postgresql"]


def commits(item):
    marker = item.get_closest_marker("django_db")
    return "transactional_db" in item.fixturenames or (marker and marker.kwargs.get("transaction"))


def is_among(item, paths):
    return any(item.path.is_relative_to(TESTS / path) for path in paths)
