"""The fault drill's steps: what is broken, in what order, and what must hold meanwhile."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import chain

from tests.drill import (
    clock_and_disk_faults,
    mail_faults,
    operator_mistakes,
    simultaneous_sign_ups,
    stalled_connections,
)
from tests.drill.background_load import WAIT_TIMEOUT, BackgroundLoad, RetryingApiClient
from tests.drill.import_during_play import import_during_play
from tests.drill.sites import Production
from tests.drill.user_checks import NAMES, UserChecks

OUTAGE_SECONDS = 16  # seconds: just long enough for the clocks to be given it back
FROZEN_TIMEOUT = 10  # seconds, for a refusal or an exit while PostgreSQL is frozen


def run(site):
    """Run the drill, and return what the audit found wrong. Raise if the site fails a step."""
    print(site.title, flush=True)
    pairs = [(f"Host{n}", f"Guest{n}") for n in range(8 if site.is_long else 3)]
    with site.running():
        api = RetryingApiClient(
            site.webs, site.call_in_site("create_players", [*NAMES, *chain(*pairs)])
        )
        load = BackgroundLoad(api, pairs)
        with api.http, load.seated(), closing(UserChecks(site, api)) as checks:
            drill = Drill(site, load, checks)
            if isinstance(site, Production):
                drill.production()
            else:
                drill.default()
            while load.finished < 2:
                drill.play()
        findings = _audit(site, api, load)
        for name, part in site.ours().items():
            assert part.stop() == 0, f"{name} did not stop cleanly."
    return findings


class Drill:
    def __init__(self, site, load, checks):
        self.site, self.load, self.checks = site, load, checks

    def play(self):
        self.load.play(60 if self.site.is_long else 5)

    def production(self):
        operator_mistakes.run(self.site)
        usual = [] if self.site.is_long else ["thinker_stalled"]  # the short form runs none
        self.checks.wait_for_health(*usual)
        if self.site.is_long:
            self.freeze_postgresql()
            self.stop_while_postgresql_is_frozen()
        self.kill("web")
        self.kill("worker")
        self.kill("beat")
        self.kill_mail_server()
        self.kill_redis()
        self.freeze_redis()
        self.kill_postgresql()
        if self.site.is_long:
            import_during_play(self)
            self.sign_up_together()
            with self._fault("Freeze SMTP"):
                mail_faults.hang(self)
            with self._fault("Throttle SMTP"):
                mail_faults.throttle(self)
            self.kill_one_of_several()
            with self.checks.clocks_standing_still(OUTAGE_SECONDS):
                self.kill_postgresql(OUTAGE_SECONDS)
        self.checks.wait_for_health(*usual)
        if self.site.is_long:
            self.break_clock_and_disk()

    def default(self):
        operator_mistakes.run(self.site)
        if self.site.is_long:
            self.stall_connections()
            import_during_play(self)
            self.sign_up_together()
        for _ in range(5 * self.site.is_long):
            self.kill_everything()
        with self.checks.clocks_standing_still(OUTAGE_SECONDS):
            self.kill_everything(OUTAGE_SECONDS)
        self.checks.wait_for_health()
        if self.site.is_long:
            self.break_clock_and_disk()

    def kill(self, name):
        with self._fault(f"Kill {name}"), self._dead(name):
            self.checks.challenge()
            self.play()
            if self.site.is_long and name in ("worker", "beat"):
                stalled = ["worker_stalled", *["thinker_stalled"] * (name == "beat")]
                self.checks.wait_for_health(*stalled)

    def kill_mail_server(self):
        with self._fault("Kill SMTP"), self._dead("SMTP"):
            self.checks.challenge()
            self.play()
            self.site.parts["worker"].wait_for("mail server cannot be used", WAIT_TIMEOUT)

    def kill_redis(self):
        with self._fault("Kill Redis"), self._dead("Redis"):
            self._do_without_redis()

    def freeze_redis(self):
        redis = self.site.parts["Redis"].process
        with self._fault("Freeze Redis"):
            redis.send_signal(signal.SIGSTOP)
            try:
                self._do_without_redis()
            finally:
                redis.send_signal(signal.SIGCONT)

    def kill_postgresql(self, seconds=0):
        with self._fault("Kill PostgreSQL"):
            self.checks.challenge()
            self.play()
            with self._dead("PostgreSQL"):
                self._say(f"503 within {self.checks.assert_unavailable():.1f} s")
                time.sleep(seconds)

    def freeze_postgresql(self):
        with self._fault("Freeze PostgreSQL"):
            self.checks.challenge()
            self.play()
            with self.site.parts["PostgreSQL"].frozen():
                slowest = self.checks.assert_unavailable()
                assert slowest < FROZEN_TIMEOUT, f"A refusal took {slowest:.0f} seconds."
                self._say(f"503 within {slowest:.1f} s")

    def stop_while_postgresql_is_frozen(self):
        names, parts = zip(*self.site.ours().items(), strict=True)
        with self._fault("Freeze PostgreSQL, and send SIGTERM to the rest"):
            self.checks.challenge()
            self.play()
            with self.site.parts["PostgreSQL"].frozen(), ThreadPoolExecutor(len(parts)) as threads:
                time.sleep(1)  # for requests and tasks to get stuck
                began = time.monotonic()
                statuses = list(threads.map(lambda part: part.stop(), parts))
                took = time.monotonic() - began
            assert not any(statuses), f"{names} ended with {statuses}."
            assert took < FROZEN_TIMEOUT, f"Stopping took {took:.0f} seconds."
            self._say(f"all ended within {took:.1f} s")
            for part in parts:
                part.start()

    def stall_connections(self):
        with self._fault("Stall 600 connections"):
            self.checks.challenge()
            self._say(
                stalled_connections.assert_dropped(self.site.webs[0], 600, meanwhile=self.play)
            )

    def sign_up_together(self):
        with self._fault("Sign up 16 at once"):
            self.checks.challenge()
            simultaneous_sign_ups.sign_up_together(self.site.webs)

    def break_clock_and_disk(self):
        self.site.restart_with_faked_clock()
        clock_and_disk_faults.run(self)

    def kill_one_of_several(self):
        with self._fault("Kill one of a server's --workers"):
            self.site.parts["other web"].family()[1].kill()
            self.site.parts["other web"].wait_for("is replaced")
            self.checks.challenge()

    def kill_everything(self, seconds=0):
        with self._fault("Kill the process"):
            self.checks.challenge()
            self.play()
            with self._dead("serve"):
                time.sleep(seconds)

    def _do_without_redis(self):
        until = time.monotonic() + (45 if self.site.is_long else 3)
        self.checks.challenge()
        self.play()
        self._say(f"signed in and moved in {self.checks.sign_in_and_move():.1f} s")
        self.checks.open_page()
        time.sleep(max(0, until - time.monotonic()))

    @contextmanager
    def _fault(self, title):
        """Run the block's fault during play, then check that play, live updates and mail work."""
        print(f"  {title}: ", end="", flush=True)
        self.play()
        yield
        mended_at = time.monotonic()
        self.play()
        self.checks.see_live_updates()
        self.checks.see_mail()
        print(f"all well {time.monotonic() - mended_at:.1f} s after it was back", flush=True)

    @contextmanager
    def _dead(self, name):
        """Kill the named process, and start it again after the block."""
        part = self.site.parts[name]
        assert part.stop(signal.SIGKILL) == -signal.SIGKILL, f"{name} had died already."
        yield
        part.start()

    def _say(self, news):
        print(news, end=", ", flush=True)


def _audit(site, api, load):
    report = site.call_in_site("audit", api.acknowledged, str(site.mailbox.folder))
    letters = site.mailbox.letters()
    mails = len({letter.key for letter in letters})
    print(
        f"  {len(api.acknowledged)} moves acknowledged ({api.found_made} only when repeated), "
        f"{load.finished} games finished, {mails} mails ({len(letters) - mails} came twice)"
    )
    for check, findings in report.items():
        print(f"  {check}: {'NO' if findings else 'yes'}", *findings[:10], sep="\n    ")
    return [finding for findings in report.values() for finding in findings]
