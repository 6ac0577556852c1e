"""Requests that share a rate limit wait for each other, and only the limit refuses one."""

import time
from functools import partial

import pytest
from allauth.core.internal import ratelimit
from django.test import Client

from tests.support.games import at_once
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

    at_once(*(partial(sign_up, number) for number in range(8)))

    assert sorted(statuses) == [302] * 6 + [429] * 2
