from django.db import transaction

from tests.support.initial_rows import read_tables
from tests.support.players import PASSWORD, store_player

VARYING = {"id", "user_id", "password", "date_joined"}


def stored_by(create):
    with transaction.atomic():
        assert create("Ann").check_password(PASSWORD)
        tables = read_tables()
        transaction.set_rollback(True)
    del tables["accounts_addresskey"]  # which is made whenever it is first needed
    return {
        name: [
            [row[n] for n, column in enumerate(columns) if column not in VARYING] for row in rows
        ]
        for name, (columns, rows) in tables.items()
    }


def test_the_fixtures_store_what_signing_up_does(make_player):
    assert stored_by(store_player) == stored_by(make_player)
