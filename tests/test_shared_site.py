"""Whatever one browser test leaves behind, the next finds a new site."""

import os
import signal
from contextlib import closing

import pytest

from tests.support.http_visitor import Visitor
from tests.support.shared_site import SharedSite
from tests.support.waiting import wait_until

pytestmark = pytest.mark.skipif(
    bool(os.environ.get("DATABASE_URL")), reason="unset DATABASE_URL to run this"
)

MINUTES_OF_WORK = """
from analysis.jobs.actions import request_job
request_job(Player.objects.get(), Job.Kind.CHECK, " ".join(["(20)"] * 12))
"""


@pytest.fixture(scope="module")
def site(module_site):
    with closing(SharedSite(module_site)) as shared:
        yield shared


def assert_is_as_new(site):
    assert site.run("print(Player.objects.count(), Job.objects.count())") == "0 0\n"
    assert Visitor(site).http.get("/accounts/signup/").status_code == 200


def test_a_long_computation_is_cancelled(site):
    with site.undoing_changes():
        ann = Visitor(site, "Ann")
        site.run(MINUTES_OF_WORK)
        ann.send("/workshop/strength/", recipe="4 4 4 4 4")  # which wakes the server's worker
        wait_until(lambda: len(site.server.family()) > 1)
    assert_is_as_new(site)


def test_a_server_that_has_ended_is_restarted(site):
    def crash():
        with site.undoing_changes():
            Visitor(site, "Ann")
            site.server.stop(signal.SIGKILL)

    with pytest.raises(AssertionError, match="The server ended"):
        crash()
    assert_is_as_new(site)


def test_a_server_that_stays_busy_is_restarted(site, monkeypatch):
    monkeypatch.setattr("tests.support.shared_site.IDLE_TIMEOUT", 0)
    monkeypatch.setattr(site, "_is_idle", lambda: False)
    busy = site.server.process
    with pytest.raises(AssertionError, match="The server is busy"), site.undoing_changes():
        Visitor(site, "Ann")
    assert busy.poll() is not None
    assert_is_as_new(site)
