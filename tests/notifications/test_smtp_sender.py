"""What becomes of mail when the SMTP server is down or says no."""

import pytest

from buttonmen import Resign
from games.setup.actions import withdraw
from notifications import smtp_sender
from notifications.models import Preferences
from notifications.outbox import send_due
from notifications.preferences.actions import resume_mail
from tests.support.games import challenge, duel, move, run_concurrently
from tests.support.mail_fixtures import part, prefer, to

BOB = "bob@example.com"


def bounced():
    return [each.player for each in Preferences.objects.exclude(bounced_at=None)]


def test_a_server_that_is_down_is_tried_less_and_less_often(post, smtp, ann, bob, cy, caplog):
    challenge(ann, bob)
    challenge(ann, cy)
    smtp.stop()
    post.after(120)
    for wait in [5, 10, 20, 40, 80, 160, 320, 640, 900, 900]:
        tries = len(caplog.records)
        post.after(wait - 1)
        assert len(caplog.records) == tries
        post.after(1)
    assert caplog.text.count("ConnectionRefusedError") == 11  # for each try, not for each mail
    smtp.start()
    assert to(post.after(900)) == ["bob", "cy"]
    assert smtp.connections == 1


@pytest.mark.parametrize(
    ("address", "refusal", "level"),
    [
        (BOB, "451 4.7.1 Greylisted", "WARNING"),
        (BOB, "450 4.1.1 Unknown for now", "WARNING"),
        (BOB, "421 4.3.2 Closing", "WARNING"),
        (BOB, "554 5.7.1 Relay denied", "ERROR"),
        (BOB, "553 5.1.8 Your domain does not exist", "ERROR"),
        (BOB, "550 5.1.0 <a@b.example>: Sender address rejected: User unknown", "ERROR"),
        ("buttonmen@localhost", "550 5.1.1 Who are you?", "ERROR"),
    ],
)
def test_a_refusal_is_reported_and_retried(post, smtp, ann, bob, caplog, address, refusal, level):
    challenge(ann, bob)
    smtp.refusals[address] = refusal
    assert post.after(120) == []
    [report] = caplog.records
    assert (report.levelname, refusal[4:] in report.message) == (level, True)
    smtp.refusals.clear()
    assert post.after(4) == []
    assert to(post.after(1)) == ["bob"]
    assert bounced() == []


@pytest.mark.parametrize("refusal", ["550 5.1.1 No such user", "556 5.1.10 Null MX"])
def test_an_unknown_recipient_gets_no_more_mail_until_they_ask(post, smtp, ann, bob, cy, refusal):
    smtp.refusals[BOB] = refusal
    challenge(ann, bob)
    challenge(ann, cy)
    assert to(post.after(120)) == ["cy"]
    assert bounced() == [bob]
    smtp.refusals.clear()
    challenge(ann, bob)
    assert post.after(days=1) == []
    prefer(bob, bounced_at=None)
    challenge(ann, bob)
    assert to(post.after(120)) == ["bob"]


def test_a_mail_that_cannot_be_written_holds_up_no_other(post, ann, bob, cy, caplog):
    bob.email = "bob@example.com\nBcc: cy@example.com"
    bob.save()
    challenge(ann, bob)
    challenge(ann, cy)
    assert to(post.after(120)) == ["cy"]
    assert [record.levelname for record in caplog.records] == ["ERROR"]


def test_a_repeat_has_the_same_message_id_and_the_same_games(post, smtp, ann, bob):
    challenge(ann, bob)
    challenge(ann, bob)
    smtp.after_taking = lambda mail: "451 4.3.0 Kept it, but said otherwise"
    [first] = post.after(120)
    smtp.after_taking = lambda mail: None
    newer = challenge(ann, bob)
    [repeat] = post.after(5)
    [other] = post.after(115)
    assert first["Message-ID"] == repeat["Message-ID"] != other["Message-ID"]
    assert [newer.get_absolute_url() in part(mail) for mail in (repeat, other)] == [False, True]


@pytest.mark.parametrize("change", ["withdrawn", "turned off", "quiet"])
def test_a_retry_heeds_what_has_changed(post, smtp, ann, bob, change):
    game = challenge(ann, bob)
    smtp.refusals[BOB] = "451 4.7.1 Later"
    post.after(120)
    smtp.refusals.clear()
    if change == "withdrawn":
        withdraw(game.pk, ann)
    elif change == "turned off":
        prefer(bob, challenge="off")
    else:
        prefer(bob, quiet_from=12, quiet_until=14)
    assert post.after(hours=1) == []
    assert to(post.after(hours=1)) == (["bob"] if change == "quiet" else [])


@pytest.mark.django_db(transaction=True)
def test_workers_that_sweep_together_send_each_mail_once(
    real_mail, smtp, ann, make_player, settings, monkeypatch
):
    settings.BUTTONMEN_MAIL_DELAY = 0
    monkeypatch.setattr(smtp_sender, "BATCH_SIZE", 5)
    names = [f"p{number:02}" for number in range(12)]
    for name in names:
        challenge(ann, make_player(name))
    run_concurrently(send_due, send_due, send_due)
    assert to(smtp.messages) == names


def test_turning_mail_back_on_sends_what_still_waits_and_only_that(post, smtp, ann, bob):
    challenge(ann, bob)
    assert to(post.after(120)) == ["bob"]
    smtp.refusals[BOB] = "550 5.1.1 No such user"
    waiting, withdrawn = challenge(ann, bob), challenge(ann, bob)
    assert post.after(120) == []
    withdraw(withdrawn.pk, ann)
    smtp.refusals.clear()
    resume_mail(bob)
    [mail] = post.after(1)
    assert mail["Subject"] == f"Ann challenges you (game {waiting.pk})"


def test_a_retry_held_for_quiet_hours_goes_when_they_are_lifted(post, smtp, ann, bob):
    smtp.refusals[BOB] = "451 4.7.1 Greylisted"
    challenge(ann, bob)
    post.after(120)
    smtp.refusals.clear()
    prefer(bob, quiet_from=post.now.hour, quiet_until=(post.now.hour + 8) % 24)
    assert post.after(5) == []
    prefer(bob, quiet_from=None, quiet_until=None)
    assert to(post.after(1)) == ["bob"]


def test_an_ending_that_has_been_seen_is_not_mailed(post, ann, bob, signed_in):
    seen, unseen = (move(duel(ann, bob), 0, Resign()) for _ in range(2))
    signed_in(bob).get(seen.get_absolute_url())
    [mail] = post.after(600)
    assert mail["Subject"].endswith(f"(game {unseen.pk})")
