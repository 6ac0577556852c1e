"""The session engine."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Session, sessions
from buttonmen_site.session_engine import SessionStore


@pytest.fixture
def key(db):
    stored = sessions.SessionStore()
    stored["colour"] = "red"
    stored.create()
    return stored.session_key


def test_a_session_is_read_until_it_expires(key):
    assert SessionStore(key).load() == {"colour": "red"}
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    expired = SessionStore(key)
    assert (expired.load(), expired.session_key) == ({}, None)


@pytest.mark.parametrize("made_up", ["a" * 32, "a\0" * 16, "\ud800" * 32])
def test_a_made_up_key_is_dropped(key, made_up):
    store = SessionStore(made_up)
    assert (store.load(), store.session_key) == ({}, None)
