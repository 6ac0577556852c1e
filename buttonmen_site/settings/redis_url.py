"""Parse and check REDIS_URL. Channels takes it as it is, but Celery needs its options apart."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import SplitResult, parse_qs, quote

from buttonmen_site.settings import environment

_EXAMPLE = "redis://:password@host:6379/0"
_TIMEOUT_OPTIONS = ("socket_timeout", "socket_connect_timeout")
_TRANSPORT_OPTIONS = (
    *_TIMEOUT_OPTIONS,
    "socket_keepalive",
    "health_check_interval",
    "retry_on_timeout",
    "client_name",
)
_OPTIONS = ("db", "username", "password", *_TRANSPORT_OPTIONS)


@dataclass(frozen=True)
class RedisUrl:
    url: str
    broker_url: str
    transport_options: dict[str, Any]
    tls_options: dict[str, Any] | None


def read() -> RedisUrl | None:
    """Return the parsed REDIS_URL, or None if it is unset. Exit if it is malformed."""
    url = environment.url("REDIS_URL", ["redis", "rediss"], like=_EXAMPLE)
    if url is None:
        return None
    if not re.fullmatch(r"/?[0-9]*", url.path):
        environment.refuse("REDIS_URL", f"must look like {_EXAMPLE}")
    options = _checked_options(url)
    transport = {name: options[name] for name in _TRANSPORT_OPTIONS if name in options}
    tls = {name: value for name, value in options.items() if name.startswith("ssl_")}
    # Encoded afresh, because Celery splits a URL at each semicolon.
    login = ":".join(quote(options.get(part, ""), safe="") for part in ("username", "password"))
    host = url.netloc.rpartition("@")[2]
    return RedisUrl(
        url=url.geturl(),
        broker_url=f"{url.scheme}://{login}@{host}/{options.get('db', 0)}",
        transport_options={"socket_connect_timeout": 5} | transport,
        tls_options={"ssl_cert_reqs": "required"} | tls if url.scheme == "rediss" else None,
    )


def _checked_options(url: SplitResult) -> dict[str, Any]:
    """Return the URL's connection options as redis-py reads them. Exit if any is unusable."""
    from redis import RedisError  # only a site with Redis loads it
    from redis.asyncio import ConnectionPool

    for name in parse_qs(url.query):
        if name not in _OPTIONS and not (name.startswith("ssl_") and url.scheme == "rediss"):
            known = f"{', '.join(_OPTIONS)} and, with rediss://, redis-py's ssl_ options"
            environment.refuse("REDIS_URL", f"must have no options after its ? but {known}")
    try:
        pool: Any = ConnectionPool.from_url(url.geturl())
        connection = pool.make_connection()  # which does not connect
        if url.scheme == "rediss" and url.query:
            connection.ssl_context.get()
    except (TypeError, ValueError, RedisError, OSError) as error:
        environment.refuse(
            "REDIS_URL", f"must have options that redis-py can use: {error}".rstrip(".")
        )
    options: dict[str, Any] = pool.connection_kwargs
    for name in _TIMEOUT_OPTIONS:
        if not 0.1 <= options.get(name, 1) <= 3600:
            environment.refuse("REDIS_URL", f"must have a {name} from 0.1 to 3600 seconds")
    for name in ("db", "health_check_interval"):
        if options.get(name, 0) < 0:
            environment.refuse("REDIS_URL", f"must not have a negative {name}")
    if not re.fullmatch("[!-~]*", options.get("client_name", "")):
        environment.refuse("REDIS_URL", "must have a client_name in ASCII, without spaces")
    return options
