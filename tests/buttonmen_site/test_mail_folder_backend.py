"""Mail is saved in the data folder when there is no SMTP server."""

import email
import email.policy
import os
from contextlib import redirect_stdout, suppress

import pytest
from django.core.mail import send_mail


@pytest.fixture(autouse=True)
def _to_a_folder(settings, tmp_path):
    settings.EMAIL_BACKEND = "buttonmen_site.mail_folder_backend.FolderBackend"
    settings.EMAIL_FILE_PATH = tmp_path


def test_a_mail_is_saved_whole_and_printed_with_its_link_unbroken(tmp_path, capsys):
    link = "http://127.0.0.1:8000/reset/?key=" + "k" * 1200
    send_mail("Your turn, Zoë", f"Go to {link}", None, ["zoe@example.com"], html_message="<p>Go")

    assert link in capsys.readouterr().out
    [file] = tmp_path.glob("*.eml")
    saved = email.message_from_bytes(file.read_bytes(), policy=email.policy.default)
    assert saved["Subject"] == "Your turn, Zoë"
    assert link in saved.get_body("plain").get_content()
    assert saved.get_body("html").get_content() == "<p>Go"


def test_a_mail_cannot_drive_the_terminal(capsys):
    send_mail("Hello", "one\x1b[2Jtwo", None, ["zoe@example.com"])
    assert "one [2Jtwo" in capsys.readouterr().out


def test_a_mail_is_delivered_though_nobody_reads_standard_output(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with suppress(BrokenPipeError), os.fdopen(writer, "w") as broken, redirect_stdout(broken):
        sent = send_mail("Hello", "One", None, ["zoe@example.com"])
    with redirect_stdout(broken):  # closed by now
        sent += send_mail("Hello", "Two", None, ["zoe@example.com"])
    assert sent == len(list(tmp_path.iterdir())) == 2
