"""What a mail looks like on the wire."""

import re

import pytest
from django.core.management import call_command

from accounts.models import Player
from notifications.models import Preferences
from tests.support.games import challenge


def test_no_header_is_folded_after_its_colon(post, smtp, settings, ann, bob):
    settings.DEFAULT_FROM_EMAIL = "play@mail.a-club-with-quite-a-long-name.example.org"
    challenge(ann, bob)
    post.after(120)
    headers = smtp.raw[0].partition(b"\r\n\r\n")[0].decode()
    assert re.search(r"^List-Unsubscribe: <https://\S{60,}>\r$", headers, re.MULTILINE)
    assert re.findall(r"^\S+:\s*$", headers, re.MULTILINE) == []


@pytest.mark.parametrize(
    ("domain", "encoded"),
    [("straße.example", "xn--strae-oqa.example"), ("bücher.example", "xn--bcher-kva.example")],
)
def test_a_domain_keeps_its_letters(post, smtp, settings, ann, bob, domain, encoded):
    settings.DEFAULT_FROM_EMAIL = f"Club <play@{domain}>"
    Player.objects.filter(pk=bob.pk).update(email=f"bob@{domain}")
    challenge(ann, bob)
    post.after(120)
    call_command("send_test_mail", f"bob@{domain}")
    assert [mail["To"] for mail in smtp.messages] == [f"bob@{encoded}"] * 2
    assert {mail["From"] for mail in smtp.messages} == {f"Club <play@{encoded}>"}
    assert all(mail["Message-ID"].endswith(f"@{encoded}>") for mail in smtp.messages)


def test_a_domain_that_cannot_exist_counts_as_an_unknown_address(post, ann, bob):
    Player.objects.filter(pk=bob.pk).update(email="bob@a\N{ZERO WIDTH JOINER}b.example")
    challenge(ann, bob)
    assert post.after(120) == []
    assert Preferences.objects.get(player=bob).bounced_at == post.now
