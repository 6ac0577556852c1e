import re
import signal
import subprocess

import psutil

from tests.support.waiting import wait_until


class Process:
    """A command running in the background, with its output kept in `log`."""

    def __init__(self, command, env, log, user=None):
        self.command, self.env, self.log, self.user = command, env, log, user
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
                user=self.user,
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

    def family(self):
        """It, and then all that it has started."""
        head = psutil.Process(self.process.pid)
        return [head, *head.children(recursive=True)]

    def stop(self, how=signal.SIGTERM):
        """Its exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(timeout=25)
        finally:
            self.process.kill()
