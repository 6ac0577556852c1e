"""The site on PostgreSQL, Redis and SMTP, whole or split as docker-compose.yml has it."""

from contextlib import ExitStack

import pytest

from tests.support.compose import compose_command, signed_in, wait_for_link
from tests.support.processes import Process
from tests.support.server import ROOT
from tests.support.visitor import heard

pytestmark = pytest.mark.services


def test_the_compose_commands_share_the_work(serve, smtp, tmp_path):
    variables = {"EMAIL_URL": smtp.url, "BUTTONMEN_MAIL_DELAY": 0, "SITE_URL": "http://club.test"}
    web = serve(command=compose_command("web"), from_scratch=True, PYTHONPATH=ROOT, **variables)
    other_web = serve(command=compose_command("web"), from_scratch=True, **web.env)
    celery = [Process(compose_command(s), web.env, tmp_path / s) for s in ("worker", "beat")]

    with ExitStack() as running:
        for part in celery:
            part.start()
            running.callback(part.stop)
        with signed_in(other_web, "bob").listen("/live/home/") as live:
            heard(live)
            game = signed_in(web, "ann").challenge("bob")
            assert "stamp" in heard(live)
        assert wait_for_link(smtp, f"http://club.test{game}")["To"].endswith("bob@example.com")

    assert [part.process.returncode for part in celery] == [0, 0]
    assert len(smtp.messages) == 1


def test_losing_redis_delays_mail_and_loses_nothing(serve, smtp, redis):
    site = serve(REDIS_URL=redis.url, EMAIL_URL=smtp.url, BUTTONMEN_MAIL_DELAY=0)
    assert "PostgreSQL" in site.output
    with signed_in(site, "bob").listen("/live/home/") as live:
        heard(live)
        redis.stop()
        ann = signed_in(site, "ann")
        game = ann.challenge("bob")

        redis.start()
        wait_for_link(smtp, site.url + game)
        live.send("?")
        assert "stamp" in heard(live)
    redis.stop()
    assert site.stop() == 0
