"""The site on PostgreSQL, Redis and SMTP, whole or split as docker-compose.yml has it."""

import sys
from contextlib import ExitStack

import pytest
import yaml

from tests.support.players import PASSWORD
from tests.support.server import ROOT, Process
from tests.support.visitor import Visitor, heard

pytestmark = pytest.mark.services


def signed_in(site, name):
    site.manage("create_player", name, "--email", f"{name}@example.com", "--password", PASSWORD)
    visitor = Visitor(site)
    visitor.send("/accounts/login/", login=name, password=PASSWORD)
    return visitor


def wait_for_link(smtp, link):
    return smtp.wait_for(lambda mail: link in mail.get_body("plain").get_content(), timeout=60)


def compose_command(service):
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    program, *arguments = compose["services"][service]["command"]
    on_loopback = [argument.replace("0.0.0.0", "127.0.0.1") for argument in arguments]
    return [sys.executable, "-m", {"buttonmen": "buttonmen_site"}[program], *on_loopback]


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
