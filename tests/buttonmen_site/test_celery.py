"""The Celery worker that runs inside the web server."""

import subprocess
import sys

from tests.support.server import ROOT, environment

STOPS_WITH_A_MESSAGE_ON_ITS_WAY = """
import atexit, threading, time
import django
from celery.signals import task_success
from buttonmen_site.celery import app, worker_and_beat

django.setup()
app.conf.beat_schedule = {}
done = threading.Event()
@app.task
def task():
    done.set()
task_success.receivers.clear()  # there is no table for its heartbeat
with worker_and_beat():
    task.delay()
    assert done.wait(60)
atexit.register(lambda: (task.delay(), time.sleep(0.5)))
"""


def test_a_message_that_comes_as_python_exits_is_dropped_quietly(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", STOPS_WITH_A_MESSAGE_ON_ITS_WAY],
        env=environment(BUTTONMEN_DATA=tmp_path, DATABASE_URL="", REDIS_URL=""),
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert (done.returncode, done.stderr) == (0, "")
