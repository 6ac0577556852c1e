"""One server for many tests, each of which finds the database as a new site's.

Starting a server takes more work than most browser tests do, and so does `manage shell`.
"""

import io
import json
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stdout

import psutil

from tests.support.migrated_database import SQLITE_FILE
from tests.support.server import ROOT
from tests.support.waiting import wait_until

IDLE_TIMEOUT = 60
RUN_SCRIPTS = "from tests.support.shared_site import run_scripts; run_scripts(globals())"


class SiteWithShell:
    """A running server, with a shell that stays open beside it."""

    def __init__(self, server):
        self.server, self.url, self.shell = server, server.url, None

    def run(self, script):
        """Run Python as `manage shell` would, and return what it prints."""
        if not self.shell or self.shell.poll() is not None:
            command = [ROOT / "bin/manage", "shell", "--verbosity=0", "--command", RUN_SCRIPTS]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self.shell = subprocess.Popen(command, env=self.server.env, text=True, **pipes)
        print(json.dumps(script), file=self.shell.stdin, flush=True)
        reply = self.shell.stdout.readline()
        assert reply, f"The script ended the shell, with status {self.shell.wait()}."
        return json.loads(reply)

    def close(self):
        if self.shell:
            self.shell.communicate(timeout=25)


class SharedSite(SiteWithShell):
    """A site on SQLite that can be put back as it was at first."""

    def __init__(self, server):
        super().__init__(server)
        self._live = sqlite3.connect(server.data / SQLITE_FILE, timeout=IDLE_TIMEOUT)
        self._original = sqlite3.connect(":memory:")
        self._live.backup(self._original)

    def close(self):
        self._live.close()
        self._original.close()
        super().close()

    @contextmanager
    def undoing_changes(self):
        """Put the database back afterwards, and restart the server if it is dead or stays busy."""
        printed = len(self.server.output)
        try:
            yield self
        finally:
            print(self.server.output[printed:])  # pytest shows it if the test failed
            self._reset()

    def _reset(self):
        try:
            assert self.server.process.poll() is None, "The server ended."
            # Background work waits in the database, so this cancels all but the step under way.
            self._restore_database()
            wait_until(self._is_idle, timeout=IDLE_TIMEOUT, otherwise=lambda: "The server is busy.")
            self._restore_database()  # that step may have saved something
        except Exception:
            self.server.stop(signal.SIGKILL)
            self._restore_database()
            self.server.start()
            raise

    def _restore_database(self):
        # Old heartbeats would look like an outage, for which clocks get their time back.
        heartbeats = self._live.execute("SELECT part, at FROM games_pulse").fetchall()
        self._original.executemany("REPLACE INTO games_pulse (part, at) VALUES (?, ?)", heartbeats)
        self._original.commit()
        self._original.backup(self._live)

    def _is_idle(self):
        def work_done():
            return [(each.status(), each.cpu_times()) for each in self.server.family()]

        try:
            before = work_done()
            time.sleep(0.1)
            return work_done() == before and psutil.STATUS_RUNNING not in dict(before)
        except psutil.NoSuchProcess:  # a child has just ended
            return False


def run_scripts(names):
    """The shell's side: run each script that arrives, and reply with what it printed."""
    for line in sys.stdin:
        with redirect_stdout(io.StringIO()) as printed:
            exec(json.loads(line), dict(names))
        print(json.dumps(printed.getvalue()), flush=True)
