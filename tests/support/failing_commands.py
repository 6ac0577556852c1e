"""Running commands that are expected to refuse, or to be killed part of the way through."""

import signal
import subprocess

from tests.support.server import ROOT

MANAGE = ROOT / "bin/manage"


def refused(env, *command):
    """Return the one line with which the command stops."""
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1, done.stdout + done.stderr
    [line] = done.stderr.splitlines()
    return line


def killed_at(env, target, *arguments, when="True"):
    """Run a management command, and SIGKILL it as it calls `target` with `args` that fit `when`."""
    script = f"""
import os, pkgutil
from django.core.management import call_command
owner, _, name = {target!r}.rpartition(".")
owner = pkgutil.resolve_name(owner)
real = getattr(owner, name)
def die(*args, real=real, os=os):
    return os.kill(os.getpid(), 9) if {when} else real(*args)
setattr(owner, name, die)
call_command(*{list(map(str, arguments))!r})
"""
    done = subprocess.run(
        [MANAGE, "shell", "-c", script], env=env, capture_output=True, text=True, timeout=180
    )
    assert done.returncode == -signal.SIGKILL, done.stdout + done.stderr
