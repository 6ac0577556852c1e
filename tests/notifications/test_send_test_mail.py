"""The `send_test_mail` command."""

import pytest
from django.core.management import CommandError, call_command

from tests.support.waiting import free_port

ANN = "ann@example.com"


def test_it_sends_a_mail_and_says_so(real_mail, smtp, capsys):
    call_command("send_test_mail", ANN)
    assert [mail["To"] for mail in smtp.messages] == [ANN]
    assert f"127.0.0.1:{smtp.port} took the mail" in capsys.readouterr().out


def test_it_says_when_there_is_no_server_to_send_to(capsys):
    call_command("send_test_mail", ANN)
    assert "EMAIL_URL is not set" in capsys.readouterr().out


def test_it_needs_an_address():
    with pytest.raises(CommandError, match="'ann' is not an email address"):
        call_command("send_test_mail", "ann")


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [
        ({"EMAIL_PORT": free_port()}, "Nothing is listening"),
        ({"EMAIL_USE_SSL": True}, "does not speak TLS"),
        ({"EMAIL_USE_TLS": True}, "does not offer"),
        ({"EMAIL_HOST_USER": "ann", "EMAIL_HOST_PASSWORD": "secret"}, "does not offer"),
    ],
)
def test_it_explains_a_wrong_setting(real_mail, settings, wrong, advice):
    for name, value in wrong.items():
        setattr(settings, name, value)
    with pytest.raises(CommandError, match=advice):
        call_command("send_test_mail", ANN)


@pytest.mark.parametrize(
    ("address", "refusal", "advice"),
    [
        (ANN, "550 5.1.1 Unknown", "no such recipient"),
        (ANN, "451 4.7.1 Later", "temporary"),
        (ANN, "530 5.7.0 Log in", "wants a login"),
        ("buttonmen@localhost", "553 5.7.1 Not yours", "DEFAULT_FROM_EMAIL"),
    ],
)
def test_it_quotes_and_explains_a_refusal(real_mail, smtp, address, refusal, advice):
    smtp.refusals[address] = refusal
    with pytest.raises(CommandError, match=f"{refusal}\n.*{advice}"):
        call_command("send_test_mail", ANN)
