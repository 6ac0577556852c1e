"""After a test that commits, put back the rows that a newly migrated database has.

Django would run `flush`, which makes every table's files anew on PostgreSQL and then builds the
permissions and the catalogue again. That takes longer than most of those tests.
"""

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import TransactionTestCase


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        initial = read_tables()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda _: write_tables(initial))
        yield


def read_tables():
    """Return the columns and the rows of each model's table, by its name."""
    tables = {}
    with connection.cursor() as cursor:
        for name in connection.introspection.django_table_names(only_existing=True):
            cursor.execute(f'SELECT * FROM "{name}" ORDER BY 1')
            tables[name] = [column[0] for column in cursor.description], cursor.fetchall()
    return tables


def write_tables(tables):
    """Rewrite each table that differs from these. Foreign keys are checked only at the commit."""
    changed = [name for name, now in read_tables().items() if now != tables[name]]
    with transaction.atomic(), connection.cursor() as cursor:
        for name in changed:
            columns, rows = tables[name]
            quoted, marks = '", "'.join(columns), ", ".join(["%s"] * len(columns))
            cursor.execute(f'DELETE FROM "{name}"')
            cursor.executemany(f'INSERT INTO "{name}" ("{quoted}") VALUES ({marks})', rows)
        # A restore leaves its own sequences, and its own content types in Django's cache.
        refilled = {name for name in changed if tables[name][1]}
        models = [model for model in apps.get_models() if model._meta.db_table in refilled]
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    apps.get_model("contenttypes.ContentType").objects.clear_cache()
