"""The real `bin/serve`, as a process with a port and data of its own."""

import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.services import fresh_database
from tests.support.waiting import free_port, wait_until

ROOT = Path(__file__).resolve().parents[2]


def environment(**variables):
    """This process's environment as an operator would have it, with `variables` on top."""
    inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    return inherited | {name: str(value) for name, value in variables.items()}


def manage(env, *args):
    """What a management command prints."""
    done = subprocess.run(
        [ROOT / "bin/manage", *args], env=env, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Process:
    """A command running in the background, with its output kept in `log`."""

    def __init__(self, command, env, log):
        self.command, self.env, self.log = command, env, log
        self.process = None

    @property
    def output(self):
        """All that it has printed since it was last started."""
        return self.log.read_text()

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.log.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def wait_for(self, pattern, timeout=60):
        """The first match for a regular expression in its output."""

        def printed():
            running = self.process.poll() is None
            match = re.search(pattern, self.output)
            assert match or running, f"It ended without printing {pattern!r}:\n{self.output}"
            return match

        return wait_until(printed, timeout=timeout, otherwise=lambda: self.output)

    def stop(self, how=signal.SIGTERM):
        """Its exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(timeout=25)
        finally:
            self.process.kill()


class Server(Process):
    def __init__(self, command, env, log):
        super().__init__([*command, "--port", "0"], env, log)
        self.data = Path(env["BUTTONMEN_DATA"])

    def start(self):
        super().start()
        host, port = self.wait_for(r"Listening +(\S+):(\d+)\n").groups()
        self.command[-1] = port
        self.port = int(port)
        self.url = f"http://{host}:{port}"

    def manage(self, *args):
        return manage(self.env, *args)


@pytest.fixture
def redis(tmp_path):
    """A Redis that the test may stop."""
    if not shutil.which("redis-server"):
        pytest.skip("put redis-server on PATH to run this")
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    server = Process(command, None, tmp_path / "redis.log")
    server.url = f"redis://127.0.0.1:{port}/0"
    server.start()
    server.wait_for("Ready to accept")
    yield server
    server.stop()


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """The variables of a site that has been made ready to serve, but has never served."""
    variables = {"BUTTONMEN_DATA": tmp_path_factory.mktemp("prepared")}
    with ExitStack() as cleanup:
        if os.environ.get("DATABASE_URL"):
            variables["DATABASE_URL"] = cleanup.enter_context(fresh_database())
        prepare = "from buttonmen_site.startup import prepare; prepare()"
        manage(environment(**variables), "shell", "-c", prepare)
        yield variables


@pytest.fixture
def serve(prepared, tmp_path_factory):
    """`serve(*arguments, **variables)` starts a site, which is stopped when the test ends.

    It begins with a copy of what a first start makes, and hashes passwords quickly.
    With `from_scratch=True` it does neither, and so is just what an operator gets.
    """

    def start(*arguments, command=(ROOT / "bin/serve",), from_scratch=False, **variables):
        folder = tmp_path_factory.mktemp("site")
        if not from_scratch:
            variables["DJANGO_SETTINGS_MODULE"] = "tests.served_settings"
        if "BUTTONMEN_DATA" not in variables:
            variables["BUTTONMEN_DATA"] = folder / "data"
            if not from_scratch:
                shutil.copytree(prepared["BUTTONMEN_DATA"], folder / "data")
        if "DATABASE_URL" in prepared and "DATABASE_URL" not in variables:
            database = fresh_database(copy_of=None if from_scratch else prepared["DATABASE_URL"])
            variables["DATABASE_URL"] = cleanup.enter_context(database)
        server = Server([*command, *arguments], environment(**variables), folder / "output")
        cleanup.callback(lambda: print(server.output))  # pytest shows it if the test failed
        cleanup.callback(server.stop)
        server.start()
        return server

    with ExitStack() as cleanup:
        yield start
