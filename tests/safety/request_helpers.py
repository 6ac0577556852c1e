"""Making a request and rolling back what it changed, and listing the site's routes."""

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
    """Return the response and the tables that it changed, undoing those and any new cookies."""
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
    """Return every route of the site, in the form of `ResolverMatch.route`."""

    def under(resolver, prefix):
        for each in resolver.url_patterns:
            route = prefix + str(each.pattern).removeprefix("^" if prefix else "")
            yield from under(each, route) if hasattr(each, "url_patterns") else [route]

    return frozenset(under(get_resolver(), ""))


def admin_paths():
    """Yield a path for each admin route, using the newest row, and its model if it has one."""
    models = {f"admin/{m._meta.app_label}/{m._meta.model_name}/": m for m in admin.site._registry}
    for route in sorted(route for route in routes() if route.startswith("admin/")):
        model = next((model for start, model in models.items() if route.startswith(start)), None)
        pk = model.objects.latest("pk").pk if model else 1
        path = re.sub(r"\(\?P<app_label>.*", "games/", route).replace("(?P<url>.*)$", "nowhere/")
        yield "/" + re.sub("<.*?>", str(pk), path), model
