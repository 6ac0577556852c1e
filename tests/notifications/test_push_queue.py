"""When a notice is pushed."""

from datetime import timedelta

import pytest

from accounts.models import Player
from games.setup.actions import withdraw
from notifications.models import Device, Notice
from notifications.push_queue import push_due
from tests.support.fake_push_service import push_service
from tests.support.games import challenge, duel
from tests.support.mail_fixtures import prefer
from tests.support.tournaments import organise


@pytest.fixture
def pushed_after(post, settings, bob):
    """Return a function that moves the clock on, and returns all that Bob's phone has shown."""

    def sweep(**span):
        post.after(**span)
        push_due()
        return [message["body"] for message in phone.messages]

    with push_service() as service:
        settings.BUTTONMEN_PUSH_SERVICES = [service.origin]
        phone = service.subscribe()
        Device.objects.create(player=bob, **phone.fields)
        yield sweep


def test_a_notice_is_pushed_at_once_and_only_once_whatever_the_address(pushed_after, ann, bob):
    Player.objects.update(email_confirmed=False)
    challenge(ann, bob)
    assert pushed_after() == pushed_after(days=1) == ["Ann challenges you"]


def test_news_of_a_tournament_is_pushed(pushed_after, ann, bob):
    organise(ann, [bob], by_invitation=True)
    assert pushed_after() == ["Ann invites you to The Cup"]


def test_a_start_is_not_pushed_beside_the_first_turn(pushed_after, ann, bob):
    duel(bob, ann)
    assert pushed_after() == ["Your turn against Ann"]
    assert not Notice.objects.exclude(push_at=None).exists()


def test_what_is_off_or_no_longer_true_is_not_pushed(pushed_after, ann, bob):
    prefer(bob, turn="off")
    duel(ann, bob)
    withdraw(challenge(ann, bob).pk, ann)
    assert pushed_after() == []


def test_a_push_waits_out_activity_and_quiet_hours(pushed_after, post, ann, bob):
    Player.objects.update(last_active_at=post.now)
    challenge(ann, bob)
    assert pushed_after(minutes=4) == []
    prefer(bob, quiet_from=12, quiet_until=13)
    assert pushed_after(minutes=55) == []
    assert pushed_after(minutes=1) == ["Ann challenges you"]


def test_a_warning_is_pushed_when_its_time_comes(pushed_after, ann, bob):
    prefer(bob, turn="off")
    duel(ann, bob, move_time=timedelta(minutes=5))
    assert pushed_after(seconds=239) == []
    assert pushed_after(seconds=1) == ["Your time against Ann is running out"]
