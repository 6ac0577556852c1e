"""One server for many tests, each of which finds the database as a new site's.

Starting a server takes more work than most browser tests do, and so does `manage shell`.
"""

import io
import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, redirect_stdout

import psutil

from tests.support.migrated_database import SQLITE_FILE
from tests.support.server import ROOT
from tests.support.waiting import wait_until

RUN_SCRIPTS = "from tests.support.shared_site import run_scripts; run_scripts(globals())"


class SharedSite:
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

    @contextmanager
    def undoing_changes(self):
        """Put the SQLite database back afterwards, once the server has finished all its work."""
        printed = len(self.server.output)
        file = self.server.data / SQLITE_FILE
        with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(":memory:")) as copy:
            live.backup(copy)
            yield self
            print(self.server.output[printed:])  # pytest shows it if the test failed
            wait_until(self._is_idle, timeout=120)
            # Old heartbeats would look like an outage, for which clocks get their time back.
            heartbeats = live.execute("SELECT at, part FROM games_pulse").fetchall()
            copy.executemany("UPDATE games_pulse SET at = ? WHERE part = ?", heartbeats)
            copy.commit()
            copy.backup(live)

    def _is_idle(self):
        def work_done():
            return [(each.status(), each.cpu_times()) for each in self.server.family()]

        before = work_done()
        time.sleep(0.1)
        return work_done() == before and psutil.STATUS_RUNNING not in dict(before)


def run_scripts(names):
    """The shell's side: run each script that arrives, and reply with what it printed."""
    for line in sys.stdin:
        with redirect_stdout(io.StringIO()) as printed:
            exec(json.loads(line), dict(names))
        print(json.dumps(printed.getvalue()), flush=True)
