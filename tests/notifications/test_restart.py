"""Games and waiting mail survive a restart of the server."""

import signal

from tests.support.http_visitor import Visitor
from tests.support.players import PASSWORD


def test_a_restart_loses_no_game_and_no_pending_mail(serve, smtp):
    """This is a clean stop. The drill kills it."""
    site = serve(EMAIL_URL=smtp.url, BUTTONMEN_MAIL_DELAY=3)
    site.manage("create_player", "Bob", "--email", "bob@example.com", "--password", PASSWORD)
    ann = Visitor(site, "Ann")
    game = ann.challenge("Bob")
    site.stop(signal.SIGINT)
    assert not any(mail["To"] == "bob@example.com" for mail in smtp.messages)

    site.start()

    mail = smtp.wait_for(lambda mail: mail["To"] == "bob@example.com")
    assert site.url + game in mail.get_body(["plain"]).get_content()
    assert "Withdraw" in ann.http.get(game).text
