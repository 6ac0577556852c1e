"""The site behind real nginx, with the configuration that the docs give."""

import re
import shutil
import ssl
import subprocess
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.http_visitor import Visitor, receive_json
from tests.support.players import PASSWORD
from tests.support.processes import Process
from tests.support.server import ROOT
from tests.support.waiting import free_port, wait_until

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = pytest.mark.skipif(not NGINX, reason="put nginx on PATH to run this")


def localised(config, folder, http, https, upstream):
    """Only addresses and the paths of files change."""
    for old, new in [
        (r" *listen \[::\].*\n", ""),
        ("listen 80", f"listen 127.0.0.1:{http}"),
        ("listen 443", f"listen 127.0.0.1:{https}"),
        ("127.0.0.1:8000;", f"127.0.0.1:{upstream};"),
        ("/etc/letsencrypt/live/buttons.example.org|/var/log/nginx", str(folder)),
        ("https://buttons.example.org", f"https://127.0.0.1:{https}"),
    ]:
        config, count = re.subn(old, new, config)
        assert count, old
    assert set(re.findall(r"(?:listen |proxy_pass http://)(\S+):", config)) == {"127.0.0.1"}
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    return f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch}\n{config} }}"


def self_signed(folder):
    """Gives a client's context that trusts it."""
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    command += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


def tls_for_sockets(folder):
    """Return a client's context that trusts that certificate, and stops at TLS 1.2.

    The WebSocket client reads in one thread while it writes in another, which OpenSSL does not
    allow. If TLS 1.3's session tickets arrive just then, the request is never sent.
    """
    tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
    tls.maximum_version = ssl.TLSVersion.TLSv1_2
    return tls


@pytest.fixture
def front(serve, tmp_path):
    http, https = free_port(), free_port()
    url, tls = f"https://127.0.0.1:{https}", self_signed(tmp_path)
    site = serve(SITE_URL=url, BUTTONMEN_MAIL_DELAY=0, BUTTONMEN_ACTIVE_SECONDS=0)
    config = localised((ROOT / "docs/nginx.conf").read_text(), tmp_path, http, https, site.port)
    (tmp_path / "nginx.conf").write_text(config)
    command = [NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    nginx = Process(command, None, tmp_path / "output")
    nginx.start()
    try:
        wait_until((tmp_path / "pid").exists, timeout=10, otherwise=lambda: nginx.output)
        yield SimpleNamespace(url=url, plain_url=f"http://127.0.0.1:{http}", tls=tls, site=site)
    finally:
        nginx.stop()


def test_pages_sockets_mail_and_both_apis_work_through_it(front, tmp_path):
    moved = httpx.get(f"{front.plain_url}/rules/?a=1", trust_env=False)
    assert (moved.status_code, moved.headers["Location"]) == (301, f"{front.url}/rules/?a=1")

    socket_tls = tls_for_sockets(tmp_path)
    ann, bob = Visitor(front, "Ann", tls=front.tls), Visitor(front, "Bob", tls=socket_tls)
    assert {c.name for c in ann.http.cookies.jar if c.secure} >= {"sessionid", "csrftoken"}
    styles = re.search(r"/static/\S+\.css", ann.http.get("/").text)[0]
    assert "immutable" in ann.http.get(styles).headers["Cache-Control"]
    assert ann.http.get("/health").status_code == 200

    upload = ann.http.post("/import/art/", content=b"x" * 3 * 2**20)  # over nginx's usual limit
    assert "only signed-in staff can upload here" in upload.text

    token = {"Authorization": f"Bearer {bob.make_token()}"}
    sockets = front.url.replace("https", "wss")
    with (
        bob.listen("/live/home/") as home,
        connect(
            f"{sockets}/api/v1/live", ssl=socket_tls, additional_headers=token, proxy=None
        ) as bot,
    ):
        stamp = receive_json(home)
        assert receive_json(bot)["challenges"] == []
        game = ann.challenge("Bob")
        assert receive_json(home) != stamp
        [number] = receive_json(bot)["challenges"]
    front.site.wait_for(re.escape(front.url + game))
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{sockets}/live/lobby/", ssl=socket_tls, origin=front.plain_url, proxy=None)

    program = httpx.Client(base_url=front.url, verify=front.tls, trust_env=False)
    joined = program.post(f"/api/v1/games/{number}/join", json={}, headers=token)
    assert joined.json()["status"] == "playing"
    program.post("/api/responder", json={"type": "login", "username": "Ann", "password": PASSWORD})
    reply = program.post("/api/responder", json={"type": "loadPlayerName"})
    assert reply.json()["data"] == {"userName": "Ann"}

    front.site.stop()
    assert program.get("/challenge/hunter2/").status_code == 502
    assert "hunter2" not in (tmp_path / "error.log").read_text() + (tmp_path / "output").read_text()
