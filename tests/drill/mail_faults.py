"""Drill steps in which the mail server hangs or throttles. Each runs inside `Drill._fault`."""

import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from tests.drill.background_load import WAIT_TIMEOUT
from tests.support.http_visitor import Visitor
from tests.support.smtp_server import SmtpServer
from tests.support.waiting import wait_until

CY = "cy@example.com"  # who never signs in, which would end the links
RESETS = 4


def hang(drill):
    """Check that password resets are answered while the server hangs, and mailed afterwards."""
    site = drill.site
    server = site.parts["SMTP"].process
    server.send_signal(signal.SIGSTOP)
    try:
        drill.checks.challenge()
        with ThreadPoolExecutor(RESETS) as pool:
            pages = list(pool.map(_ask_for_reset, [site.webs[0]] * RESETS))
        assert pages == ["/accounts/password/reset/done/"] * RESETS, f"Resets led to {pages}."
        drill.play()
        if site.is_long:
            site.parts["worker"].wait_for("mail server cannot be used.*timed out", WAIT_TIMEOUT)
    finally:
        server.send_signal(signal.SIGCONT)
    wait_until(
        lambda: len(_resets(site)) == RESETS,
        timeout=WAIT_TIMEOUT,
        otherwise=lambda: f"{len(_resets(site))} of {RESETS} resets came.",
    )


def throttle(drill):
    """Check that a server that refuses the sender gets one login for each pause, not each mail."""
    site = drill.site
    usual, throttling = site.parts["SMTP"], SmtpServer()
    throttling.port = urlsplit(usual.url).port
    throttling.refusals["buttonmen@club.test"] = "454 Throttling failure"
    usual.stop(signal.SIGKILL)
    throttling.start()
    try:
        drill.checks.challenge()
        drill.play()
        site.parts["worker"].wait_for("mail server cannot be used.*Throttling", WAIT_TIMEOUT)
    finally:
        throttling.stop()
        usual.start()
    pauses = site.parts["worker"].output.count("Throttling failure")
    # The last login may have been cut off before it was refused.
    assert throttling.connections <= pauses + 1, f"It got {throttling.connections} logins."


def _ask_for_reset(web):
    visitor = Visitor(web)
    visitor.http.timeout = WAIT_TIMEOUT
    try:
        return visitor.send("/accounts/password/reset/", email=CY).url.path
    finally:
        visitor.http.close()


def _resets(site):
    return {each.key for each in site.mailbox.letters() if CY in each.to and not each.links}
