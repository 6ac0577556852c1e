"""`bin/serve` as an operator meets it."""

import re
import signal
import socket
import subprocess

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.http_visitor import Visitor, receive_json
from tests.support.server import ROOT, environment
from tests.support.waiting import free_port


def refusal(tmp_path, *arguments, **variables):
    done = subprocess.run(
        [ROOT / "bin/serve", "--port", "0", *arguments],
        env=environment(BUTTONMEN_DATA=tmp_path, **variables),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout) == (1, "")
    [sentence] = done.stderr.splitlines()
    return sentence


def test_it_says_where_things_are_and_prints_no_password(serve):
    site = serve(EMAIL_URL="smtp+tls://club:hunter2@127.0.0.1:2525")
    assert f"Button Men is at http://127.0.0.1:{site.port}\n" in site.output
    assert str(site.data) in site.output
    assert "sent through 127.0.0.1:2525" in site.output
    assert "hunter2" not in site.output


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_it_stops_cleanly_with_a_socket_open(serve, how):
    site = serve(BUTTONMEN_MAIL_DELAY=0)
    with Visitor(site, "Ann").listen("/live/home/") as live:
        receive_json(live)
        assert site.stop(how) == 0
        with pytest.raises(ConnectionClosed) as closed:
            receive_json(live)
    assert closed.value.rcvd.code == 1012  # "service restart"
    assert site.output.endswith("Ctrl-C stops it.\n")


def test_a_restart_keeps_games_logins_and_pending_mail(serve):
    site = serve(BUTTONMEN_MAIL_DELAY=5, BUTTONMEN_ACTIVE_SECONDS=0)
    bob = Visitor(site, "Bob")
    game = Visitor(site, "Ann").challenge("Bob")
    site.stop(signal.SIGKILL)
    assert "Mail to" not in site.output

    site.start()
    assert game in bob.http.get("/").text
    site.wait_for(r"(?s)Mail to bob@example.com.*Saved as")
    assert site.url + game in site.output
    assert len(list(site.data.glob("mail/*.eml"))) == 1


def test_with_another_host_people_can_play_there_and_mail_leads_there(serve):
    try:
        socket.create_server(("127.0.0.2", 0)).close()
    except OSError:
        pytest.skip("add 127.0.0.2 to the loopback interface to run this")
    site = serve("--host", "127.0.0.2", BUTTONMEN_MAIL_DELAY=0)
    address = f"http://127.0.0.2:{site.port}"
    with Visitor(site, "Bob").listen("/live/home/") as live:
        receive_json(live)
        game = Visitor(site, "Ann").challenge("Bob")
        assert "stamp" in receive_json(live)
    site.wait_for(re.escape(address + game))


def test_a_port_in_use_is_refused_in_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        sentence = refusal(tmp_path, "--port", str(port))
    assert sentence == f"Port {port} is already in use: choose another with --port."


def test_an_unreachable_database_is_refused_in_one_sentence(tmp_path):
    url = f"postgres://club:hunter2@127.0.0.1:{free_port()}/games"
    sentence = refusal(tmp_path, DATABASE_URL=url)
    assert sentence == "Can't reach the database in DATABASE_URL: Connection refused."


def test_a_damaged_sqlite_file_is_refused_in_one_sentence(tmp_path):
    (tmp_path / "buttonmen.sqlite3").write_text("not a database, " * 100)
    sentence = refusal(tmp_path, DATABASE_URL="")
    assert sentence.endswith("buttonmen.sqlite3: file is not a database.")


def test_a_malformed_setting_is_refused_in_one_sentence(tmp_path):
    assert refusal(tmp_path, BUTTONMEN_MAIL_DELAY="2 minutes") == (
        "BUTTONMEN_MAIL_DELAY must be a number of seconds from 0 to 604800, not '2 minutes'."
    )


def test_an_error_is_shown_to_the_operator_and_not_to_the_visitor(serve):
    site = serve()
    drop = (
        "from django.db import connection as c; c.cursor().execute('DROP TABLE accounts_session')"
    )
    site.manage("shell", "-c", drop)
    visitor = Visitor(site)
    visitor.http.cookies["sessionid"] = "x" * 32
    page = visitor.http.get("/")
    assert page.status_code == 500
    assert "accounts_session" not in page.text
    site.wait_for(r"(?s)Internal Server Error: /\nTraceback.*accounts_session")
