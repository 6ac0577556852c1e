"""Temporary PostgreSQL databases for tests, and cleaning up their Redis keys."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import redis


@contextmanager
def fresh_database(copy_of=None):
    """Yield the URL of a new database on DATABASE_URL's server: empty, or a copy of another."""
    url = os.environ["DATABASE_URL"]
    parts = urlsplit(url)
    name = f"buttonmen_test_{secrets.token_hex(6)}"
    template = urlsplit(copy_of).path.strip("/") if copy_of else "DEFAULT"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}".removesuffix("?")
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
            delete_redis_keys(name)


def delete_redis_keys(database_name):
    if url := os.environ.get("REDIS_URL"):
        with redis.Redis.from_url(url) as client:
            for key in client.scan_iter(f"buttonmen:{database_name}:*"):
                client.delete(key)
