import signal

import pytest

from tests.support.players import PASSWORD
from tests.support.visitor import Visitor


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_restart_loses_no_game_and_no_pending_mail(serve, smtp, how):
    site = serve(EMAIL_URL=smtp.url, BUTTONMEN_MAIL_DELAY=3)
    site.manage("create_player", "Bob", "--email", "bob@example.com", "--password", PASSWORD)
    ann = Visitor(site, "Ann")
    game = ann.challenge("Bob")
    site.stop(how)
    assert not any(mail["To"] == "bob@example.com" for mail in smtp.messages)

    site.start()

    mail = smtp.wait_for(lambda mail: mail["To"] == "bob@example.com")
    assert site.url + game in mail.get_body(["plain"]).get_content()
    assert "Withdraw" in ann.http.get(game).text
