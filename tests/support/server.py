"""The real `bin/serve`, as a process with a port and data of its own."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.support.own_services import Redis, running
from tests.support.processes import Process
from tests.support.temporary_database import fresh_database

ROOT = Path(__file__).resolve().parents[2]


def environment(**variables):
    """This process's environment as an operator would have it, with `variables` on top."""
    inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    return inherited | {name: str(value) for name, value in variables.items()}


def manage(env, *args):
    """What a management command prints."""
    if args[0] in ("migrate", "restore"):
        env = {"DJANGO_SETTINGS_MODULE": "tests.served_settings"} | env
    done = subprocess.run(
        [ROOT / "bin/manage", *args], env=env, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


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
def redis():
    """A Redis that the test may stop."""
    if not shutil.which("redis-server"):
        pytest.skip("put redis-server on PATH to run this")
    with running(Redis) as server:
        yield server


@pytest.fixture
def serve(prepared, tmp_path_factory):
    """`serve(*arguments, **variables)` starts a site, which is stopped when the test ends."""
    with starting_sites(prepared, tmp_path_factory) as start:
        yield start


@pytest.fixture(scope="module")
def module_site(prepared, tmp_path_factory):
    """One site with default settings, for the tests of a file that cannot disturb each other."""
    with starting_sites(prepared, tmp_path_factory) as start:
        yield start()


@contextmanager
def starting_sites(prepared, tmp_path_factory):
    """Yield a function that starts a site, and stop those sites afterwards.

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
