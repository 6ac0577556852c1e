"""Private PostgreSQL and Redis servers on loopback, for tests that measure or kill them."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.processes import Process
from tests.support.waiting import free_port


class Redis(Process):
    def __init__(self, folder):
        port = free_port()
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        super().__init__(command, None, folder / "redis.log")
        self.url = f"redis://127.0.0.1:{port}/0"

    def start(self):
        super().start()
        self.wait_for("Ready to accept")


class Postgres(Process):
    """A server with PostgreSQL's defaults, so commits are durable. `settings` override them."""

    def __init__(self, folder, **settings):
        port, data = free_port(), folder / "data"
        user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            shutil.chown(folder, user)
        initdb = [postgres_program("initdb"), data, "--username=postgres", "--auth=trust"]
        initdb += ["--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(initdb, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        address = {"listen_addresses": "127.0.0.1", "port": port, "unix_socket_directories": ""}
        options = [f"--{name}={value}" for name, value in (address | settings).items()]
        command = [postgres_program("postgres"), "-D", data, *options]
        super().__init__(command, None, folder / "postgres.log", user=user)
        self.url = f"postgres://postgres@127.0.0.1:{port}/postgres"

    def start(self):
        super().start()
        self.wait_for("ready to accept connections")

    def stop(self, how=signal.SIGINT):
        """Stop the server, by SIGINT as SIGTERM waits for clients.

        SIGKILL also kills its children.
        """
        if how == signal.SIGKILL:
            self.process.send_signal(signal.SIGSTOP)  # so that it starts no more of them
            _signal_all(self.family()[1:], signal.SIGKILL)
        return super().stop(how)

    @contextmanager
    def frozen(self):
        """Suspend all the server's processes for the block, leaving its connections open."""
        self.process.send_signal(signal.SIGSTOP)  # first, so that it starts no more of them
        family = self.family()
        try:
            _signal_all(family, signal.SIGSTOP)
            yield
        finally:
            _signal_all(family, signal.SIGCONT)


def _signal_all(processes, how):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(how)


def postgres_program(name):
    """Return the path of a PostgreSQL program, which Debian keeps off PATH, or None."""
    installed = Path("/usr/lib/postgresql").glob(f"*/bin/{name}")
    return shutil.which(name) or max(
        installed, key=lambda path: float(path.parts[-3]), default=None
    )


@contextmanager
def running(kind, **settings):
    """Start a `Postgres` or `Redis` for the block, and stop and remove it afterwards."""
    with tempfile.TemporaryDirectory(prefix="buttonmen-service-") as folder:
        server = kind(Path(folder), **settings)
        try:
            server.start()
            yield server
        finally:
            server.stop()
