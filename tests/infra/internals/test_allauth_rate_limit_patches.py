"""Requests that share a rate limit wait for each other, and only the limit refuses one."""

import time
from functools import partial

import pytest
from allauth.core.internal import ratelimit
from django.test import Client

from accounts.models import Player
from tests.support.games import run_concurrently
from tests.support.players import PASSWORD


@pytest.mark.django_db(transaction=True)
def test_people_signing_up_together_are_counted_exactly(settings, monkeypatch):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "6/m/ip"}
    count = ratelimit.apply_rate

    def count_slowly(*args, **kwargs):
        time.sleep(0.02)
        return count(*args, **kwargs)

    # As on a busy server, where a count is held for longer than allauth would wait for it.
    monkeypatch.setattr(ratelimit, "apply_rate", count_slowly)
    monkeypatch.setattr(ratelimit, "CACHE_LOCK_WAIT_TIMEOUT", 0)
    statuses = []

    def sign_up(number):
        typed = {"username": f"P{number}", "email": f"{number}@example.com", "password1": PASSWORD}
        statuses.append(Client().post("/accounts/signup/", typed).status_code)

    run_concurrently(*(partial(sign_up, number) for number in range(8)))

    assert sorted(statuses) == [302] * 6 + [429] * 2


def sign_in(name, password):
    typed = {"login": name, "password": password}
    return Client().post("/accounts/login/", typed).status_code == 302


@pytest.mark.parametrize("name", ["Ann", "address"])
@pytest.mark.parametrize(("others", "gets_in"), [(PASSWORD, True), ("a wrong guess", False)])
def test_only_wrong_passwords_that_overtake_a_right_one_shut_it_out(
    ann, settings, monkeypatch, name, others, gets_in
):
    limits = {"login_failed": "2/5m/key", "wrong_password": "2/5m/key"}
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | limits
    check, waiting, answers = Player.check_password, list(range(3)), []

    def check_while_another_arrives(player, password):
        if waiting:
            waiting.pop()
            answers.append(sign_in("Ann", others))
        return check(player, password)

    monkeypatch.setattr(Player, "check_password", check_while_another_arrives)

    assert sign_in(ann.email if name == "address" else name, PASSWORD) == gets_in
    assert answers == [gets_in] * 3
