"""Making a request, seeing whether it changed anything, and taking it back."""

import re
from copy import deepcopy
from functools import cache

from django.contrib import admin
from django.db import connection, transaction
from django.urls import get_resolver

from accounts.models import Session

_WRITE = re.compile(r'(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?([a-z]\w+)')
# Any visit may write these: who is signed in, how often they have tried, and when they were here.
_BOOKKEEPING = {Session._meta.db_table, "cache", "last_active_at", "used_at"}


def request_and_roll_back(client, send):
    """The response, and the tables whose rows it changed. Neither they nor the client remember."""
    cookies, written = deepcopy(client.cookies), set()

    def watch(execute, sql, *more):
        written.update(_WRITE.findall(sql))
        return execute(sql, *more)

    with transaction.atomic():
        with connection.execute_wrapper(watch):
            response = send()
        after = {table: _rows(table) for table in written - _BOOKKEEPING}
        transaction.set_rollback(True)
    client.cookies = cookies
    return response, {table for table, rows in after.items() if rows != _rows(table)}


def _rows(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}"')
        kept = [n for n, column in enumerate(cursor.description) if column[0] not in _BOOKKEEPING]
        return sorted(repr([row[n] for n in kept]) for row in cursor.fetchall())


@cache
def routes():
    """Each as `ResolverMatch.route` has it."""

    def under(resolver, prefix):
        for each in resolver.url_patterns:
            route = prefix + str(each.pattern).removeprefix("^" if prefix else "")
            yield from under(each, route) if hasattr(each, "url_patterns") else [route]

    return frozenset(under(get_resolver(), ""))


def admin_paths():
    """Every route of the admin, with its model if it has one, and that model's newest row."""
    models = {f"admin/{m._meta.app_label}/{m._meta.model_name}/": m for m in admin.site._registry}
    for route in sorted(route for route in routes() if route.startswith("admin/")):
        model = next((model for start, model in models.items() if route.startswith(start)), None)
        pk = model.objects.latest("pk").pk if model else 1
        path = re.sub(r"\(\?P<app_label>.*", "games/", route).replace("(?P<url>.*)$", "nowhere/")
        yield "/" + re.sub("<.*?>", str(pk), path), model
