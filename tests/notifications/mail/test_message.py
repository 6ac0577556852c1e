import pytest
from django.core.mail import EmailMultiAlternatives

from notifications.mail.message import TextAndHtml


def written(kind, subject):
    headers = {"Date": "Sat, 01 Jan 2000 00:00:00 -0000", "Message-ID": "<1@example.com>"}
    mail = kind(subject, "Zoë's turn.\n", to=["zoe@example.com"], headers=headers)
    mail.attach_alternative("<p>Zoë's turn.</p>", "text/html")
    return mail.message()


@pytest.mark.parametrize("subject", ["Your turn", "Zoë's turn", "a " * 34 + "b", "long " * 40])
def test_it_is_written_just_as_django_would_write_it(subject):
    ours, usual = written(TextAndHtml, subject), written(EmailMultiAlternatives, subject)
    usual.set_boundary(ours.get_boundary())
    assert ours.as_bytes(linesep="\r\n") == usual.as_bytes(linesep="\r\n")
