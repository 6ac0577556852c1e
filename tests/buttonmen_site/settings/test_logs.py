"""Secrets are hidden in the log."""

import logging
from io import StringIO

import pytest
from django.db import IntegrityError, transaction
from django.test import Client

from api.v1.tokens.actions import make_token
from buttonmen_site.settings.logs import SecretHidingFormatter
from games.models import Game
from notifications import unsubscribe
from tests.support.games import duel

logger = logging.getLogger(__name__)


@pytest.fixture
def console(monkeypatch):
    """What the site's own handler writes."""
    [handler] = [each for each in logging.root.handlers if each.name == "console"]
    assert isinstance(handler.formatter, SecretHidingFormatter)
    monkeypatch.setattr(handler, "stream", StringIO())
    return handler.stream.getvalue


@pytest.mark.parametrize(
    "path",
    [
        "/challenge/hunter2/",
        "/accounts/confirm-email/MQ:1tX:hunter2/",
        "/accounts/password/reset/key/1-cx-hunter2/",
    ],
)
def test_a_refused_request_is_logged_without_its_link(db, console, path):
    assert Client(enforce_csrf_checks=True).post(path).status_code == 403
    assert f"Forbidden (CSRF cookie not set.): {path.rsplit('/', 2)[0]}/[hidden]" in console()
    assert "hunter2" not in console()


def test_a_request_that_fails_is_logged_with_its_traceback_but_not_its_link(
    ann, console, monkeypatch
):
    link = unsubscribe.url_for(ann, ["turn"])
    monkeypatch.setattr(unsubscribe, "_signer", lambda: 1 / 0)
    assert Client(raise_request_exception=False).get(link).status_code == 500
    assert "Internal Server Error: /unsubscribe/[hidden]\nTraceback" in console()
    assert "ZeroDivisionError" in console()
    assert link.rpartition(":")[2] not in console()


def test_a_row_that_the_database_quotes_is_hidden(ann, bob, console):
    game = duel(ann, bob, seed="hunter2")
    with pytest.raises(IntegrityError) as refusal, transaction.atomic():
        Game.objects.filter(pk=game.pk).update(version=-1)
    logger.error("It failed.", exc_info=refusal.value)
    assert "version" in console()
    assert "hunter2" not in console()


def test_a_token_and_a_seed_are_hidden(ann, console):
    logger.error("%s in %s", make_token(ann, "Bot", "play"), Game().seed)
    assert console().endswith(": bm_[hidden] in [hidden]\n")


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("redis://:hunter2@cache:6379/0 is down", "redis://:[hidden]@cache:6379/0 is down"),
        ("smtp+tls://ann%40x:hun@ter2@mail", "smtp+tls://ann%40x:[hidden]@mail"),
        ("host=db password='hunter 2' port=1", "host=db password=[hidden] port=1"),
        ("postgres://db/games?password=hunter2&a=1", "postgres://db/games?password=[hidden]&a=1"),
        (
            "/login/?next=%2Fchallenge%2Fhunter2%2F here",
            "/login/?next=%2Fchallenge%2F[hidden] here",
        ),
        ("/callback/?code=hunter2&state=hunter2 x", "/callback/?code=[hidden]&state=[hidden] x"),
        ("Bearer hunter2hunter2hunter2; sessionid=hunter2", "Bearer [hidden] sessionid=[hidden]"),
        (r"Error('No\nDETAIL:  Row (hunter2).')", r"Error('No\nDETAIL:  [hidden]"),
        ("http://club:8000/games/challenges/ ann@x", "http://club:8000/games/challenges/ ann@x"),
    ],
)
def test_what_a_library_may_say(console, said, shown):
    logger.warning("%s", said)
    assert console().endswith(f": {shown}\n")
