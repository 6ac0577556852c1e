"""Start the web server: open the port, prepare the site, print its address and run Uvicorn."""

import gc
import os
import resource
import socket
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from urllib.parse import urlsplit

import django
import uvicorn
from django.conf import settings
from django.db import connection
from django.http.request import split_domain_port

from buttonmen_site import demo, startup
from buttonmen_site.celery import worker_and_beat
from buttonmen_site.server import network, supervisor
from infra.internals.uvicorn_timeouts import HttpProtocol, WebSocketProtocol

MAX_WEBSOCKET_MESSAGE_BYTES = 4096  # pages only listen on their sockets


def serve(host: str, port: int, *, with_celery: bool, processes: int = 1) -> None:
    """Serve until interrupted, in this process or in `processes` children."""
    with network.open_listeners(host, port, processes) as listeners:
        port = listeners[0].getsockname()[1]
        hosts = network.reachable_hosts(host)
        _set_up_django(hosts, port)
        startup.prepare()
        if settings.BUTTONMEN_DEMO:
            _populate_demo()
        server = _web_server() if processes == 1 else None
        _tune_garbage_collector()
        celery = worker_and_beat() if with_celery else nullcontext()
        with _heartbeat_thread() if server else nullcontext(), celery, _checkpoint_sqlite_on_exit():
            print(_startup_banner(host, hosts, port), flush=True)
            if server:
                server.run(listeners)
            else:
                supervisor.supervise(listeners)


def _serve_as_child(listener: socket.socket) -> None:
    """Serve as one of several web processes. The parent has already prepared the site."""
    supervisor.exit_with_parent()
    django.setup()
    server = _web_server()
    _tune_garbage_collector()
    # Not in the parent, or games' clocks would run while no web process could serve.
    with _heartbeat_thread():
        server.run([listener])


def _web_server() -> uvicorn.Server:
    """Return a Uvicorn server, after tuning the process's file limit and thread switching."""
    _raise_open_file_limit()
    config = _uvicorn_config()
    config.load()
    sys.setswitchinterval(0.001)  # by default, each query of a move could wait 5 ms behind a page
    return uvicorn.Server(config)


def _tune_garbage_collector() -> None:
    gc.freeze()  # what is loaded by now is never freed, so collections can skip it
    gc.set_threshold(5000)  # by default, every request would set off several collections


def _raise_open_file_limit() -> None:
    """Raise the limit on open files, often only 1,024, since each open page holds one."""
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):  # macOS names a limit that it will not grant
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))


def _set_up_django(hosts: list[str], port: int) -> None:
    """Set Django up, with the listening address as an allowed host and the default SITE_URL."""
    if not os.environ.get("SITE_URL", "").strip():
        os.environ["SITE_URL"] = f"http://{hosts[0]}:{port}"
    names = [name for name in [*hosts, *network.local_host_names()] if split_domain_port(name)[0]]
    os.environ["ALLOWED_HOSTS"] = ",".join([os.environ.get("ALLOWED_HOSTS", ""), *names])
    django.setup()


def _populate_demo() -> None:
    from buttonmen_site.demo.populate import populate_demo  # only after Django is set up

    populate_demo()


def _heartbeat_thread() -> AbstractContextManager[None]:
    from buttonmen_site.monitoring import heartbeats  # only after Django is set up

    return heartbeats.web_heartbeat_thread()


@contextmanager
def _checkpoint_sqlite_on_exit() -> Iterator[None]:
    """On exit, move SQLite's write-ahead log into the database file.

    Other threads keep their connections, so closing ours would not do it.
    """
    try:
        yield
    finally:
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()


def _uvicorn_config() -> uvicorn.Config:
    return uvicorn.Config(
        "buttonmen_site.asgi:application",
        http=HttpProtocol,
        ws=WebSocketProtocol,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,  # the settings decide whether a proxy is believed
        timeout_graceful_shutdown=5,
        timeout_keep_alive=75,  # longer than a proxy keeps a connection, or a bot thinks
        ws_max_size=MAX_WEBSOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it would double the memory of an idle socket
    )


def _startup_banner(host: str, hosts: list[str], port: int) -> str:
    facts = {
        "Listening": f"{network.bracket_ipv6(host)}:{port}",
        "Also at": ", ".join(f"http://{other}:{port}" for other in hosts[1:]),
        "Data": settings.BUTTONMEN_DATA,
        "Database": _describe_database(),
        "Redis": urlsplit(settings.REDIS_URL).netloc.rpartition("@")[2],
        "Mail": _describe_mail(),
        "Sign in": f"as {demo.VISITOR_NAME}, password {demo.PASSWORD}" * settings.BUTTONMEN_DEMO,
    }
    lines = [f"  {label:<10} {fact}" for label, fact in facts.items() if fact]
    return "\n".join([f"Button Men is at {settings.SITE_URL}", *lines, "Ctrl-C stops it."])


def _describe_database() -> str:
    if connection.vendor == "sqlite":
        return "SQLite, in the data folder"
    database = connection.settings_dict
    return f"PostgreSQL, {database['NAME']} on {database['HOST'] or 'this machine'}"


def _describe_mail() -> str:
    if settings.BUTTONMEN_DEMO:
        return "none is sent"
    if settings.BUTTONMEN_SENDS_MAIL:
        return f"sent through {settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    return f"printed here and saved in {settings.EMAIL_FILE_PATH} (set EMAIL_URL to send it)"


if __name__ == "__main__":
    _serve_as_child(socket.socket(fileno=int(sys.argv[1])))
