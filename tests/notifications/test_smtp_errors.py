"""The replies of real providers, and what the outbox makes of them."""

from smtplib import SMTPDataError, SMTPRecipientsRefused

import pytest

from notifications.models import Mail, Preferences
from notifications.smtp_errors import FailureKind, classify_failure
from tests.support.games import challenge
from tests.support.mail_fixtures import to
from tests.support.page_reading import words

BOB = "bob@example.com"
TO_THE_RECIPIENT = {
    FailureKind.SERVER: [
        "550 5.1.90 Your message can't be sent because you've reached your limit",
        "550 5.1.0 Authentication required",
        "550 5.1.8 Access denied",
        "550 5.4.5 Daily user sending limit exceeded",
        "550 5.1.1 <a@b.example>: Sender address rejected: User unknown",
        "550 Verification failed for <a@b.example>\nUnrouteable address\nSender verify failed",
        "550 relay not permitted",
        "554 5.7.1 <a@b.example>: Relay access denied",
        "450 4.2.1 Peak SMTP relay limit exceeded for customer",
        "421 4.7.0 Try again later",
    ],
    FailureKind.NO_SUCH_ADDRESS: [
        "550 5.1.1 <sender@b.example>: Recipient address rejected: User unknown in relay table",
        "553 5.1.3 Bad recipient address syntax",
        "550 5.1.10 RESOLVER.ADR.RecipientNotFound",
        "550 No mailbox here by that name (#5.1.1)",
    ],
    FailureKind.MAILBOX: [
        "550 Unrouteable address",
        "550 5.2.1 That account is inactive",
        "552 5.2.2 Over quota",
        "550 No Such User Here",
    ],
    FailureKind.UNCLEAR: [
        "550 5.1.0 Address rejected",
        "554 5.7.1 Access denied",
        "550 At 10.5.1.1",
    ],
    FailureKind.TEMPORARY: [
        "450 4.2.0 <a@b.example>: Sender address rejected: Greylisted",
        "450 4.1.1 Unknown for now",
        "452 4.2.2 Over quota",
    ],
}


@pytest.mark.parametrize(
    ("fault", "reply"), [(fault, each) for fault, some in TO_THE_RECIPIENT.items() for each in some]
)
def test_a_reply_to_the_recipient(fault, reply):
    assert (
        classify_failure(SMTPRecipientsRefused({BOB: (int(reply[:3]), reply[4:].encode())}))
        == fault
    )


@pytest.mark.parametrize(
    ("fault", "reply"),
    [
        (FailureKind.SERVER, "454 Throttling failure: Maximum sending rate exceeded"),
        (FailureKind.SERVER, "554 5.2.252 SendAsDenied"),
        (FailureKind.UNCLEAR, "554 5.2.2 mailbox full"),
        (FailureKind.UNCLEAR, "554 Message rejected: Email address is not verified."),
    ],
)
def test_a_reply_to_the_text(fault, reply):
    assert classify_failure(SMTPDataError(int(reply[:3]), reply[4:].encode())) == fault


@pytest.fixture
def five(post, ann, make_player):
    """Five players who are each due a mail."""
    players = [make_player(f"p{number:02}") for number in range(5)]
    for player in players:
        challenge(ann, player)
    return players


@pytest.mark.parametrize(
    ("refusal", "tried"),
    [
        ("550 5.1.90 Limit", 1),
        ("550 5.4.5 Quota", 1),
        ("454 Wait", 1),
        ("421 Bye", 1),
        ("550 No", 3),
    ],
)
def test_a_refusal_of_everything_pauses_all_mail_and_blames_nobody(
    post, smtp, five, ann, bob, refusal, tried
):
    smtp.refusals = {player.email: refusal for player in [*five, bob]}
    post.after(120)
    assert Mail.objects.filter(tries=1).count() == tried
    post.after(4)
    assert smtp.connections == 1
    for _ in range(10):
        post.after(minutes=15)
    assert smtp.connections == 11
    challenge(ann, bob)
    post.after(120)  # new mail waits too
    assert smtp.connections == 11
    assert not Preferences.objects.exists()
    smtp.refusals.clear()
    assert to(post.after(minutes=15)) == ["bob", "p00", "p01", "p02", "p03", "p04"]


def test_refusals_of_single_recipients_share_one_login(post, smtp, five):
    smtp.refusals = {player.email: "450 4.2.0 Greylisted" for player in five[:4]}
    assert to(post.after(120)) == ["p04"]
    assert smtp.connections == 1


def test_one_mail_that_always_pauses_the_rest_does_not_starve_them(post, smtp, five):
    smtp.refusals[five[0].email] = "421 4.7.0 Closing"
    assert len(post.after(120) + post.after(5)) == 4


def test_a_clock_put_back_does_not_lengthen_a_pause(post, smtp, five):
    smtp.stop()
    post.after(hours=2)
    smtp.start()
    Mail.objects.update(due_at=post.now.replace(hour=0))
    assert len(post.after(hours=-1)) == 5


@pytest.mark.parametrize("refusal", ["550 Unrouteable address", "550 5.2.1 Disabled"])
def test_a_closed_mailbox_is_given_up_and_its_player_told(post, smtp, ann, bob, signed_in, refusal):
    smtp.refusals[BOB] = refusal
    challenge(ann, bob)
    for minutes in (2, 1, 5):
        post.after(minutes=minutes)
    assert not Preferences.objects.exists()
    post.after(minutes=15)
    post.after(days=1)
    assert list(Mail.objects.values_list("tries", "due_at")) == [(4, None)]
    assert "We have stopped your mail" in words(signed_in(bob).get("/"))


def test_an_unexplained_refusal_ends_one_mail_if_others_are_going(
    post, smtp, ann, bob, cy, signed_in
):
    smtp.refusals[BOB] = "550 No"
    challenge(ann, bob)
    for _ in range(5):
        post.after(minutes=15)
    assert Mail.objects.get().due_at
    challenge(ann, cy)
    assert to(post.after(120)) == ["cy"]
    post.after(minutes=13)
    assert Mail.objects.get(player=bob).due_at is None
    browser = signed_in(bob)
    assert "was refused, so it did not arrive" in words(browser.get("/"))
    smtp.refusals.clear()
    challenge(ann, bob)
    assert to(post.after(600)) == ["bob"]
    assert "was refused" not in words(browser.get("/"))
