"""The ASGI application on a real server, from the network to the views."""

import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.http_visitor import Visitor, receive_json
from tests.support.players import PASSWORD


def test_static_files_are_hashed_compressed_and_cached_for_good(module_site):
    visitor = Visitor(module_site)
    [path] = re.findall(r"/static/css/every-page\.\w{12}\.css", visitor.http.get("/").text)
    headers = visitor.http.get(path).raise_for_status().headers
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]


def test_a_body_over_the_limit_is_refused_whether_or_not_it_states_its_length(module_site):
    site = module_site
    http = Visitor(site).http
    megabyte = b"x" * 1024 * 1024
    for body in (megabyte + b"x", iter([megabyte, b"x"])):
        page = http.post("/accounts/login/", content=body)
        assert page.status_code == 413
        assert page.text == "That request is too large: the limit is 1024 KB.\n"
    page = http.post("/accounts/login/", content=megabyte + b"x", headers={"Accept": "text/html"})
    assert (page.status_code, "<h1>Too large</h1>" in page.text) == (413, True)
    assert "Sign in" not in page.text  # it cannot know that they are not
    assert http.post("/accounts/login/", content=megabyte).status_code == 403  # no CSRF token
    assert "Traceback" not in site.output


def test_a_large_file_is_taken_only_as_staffs_import_or_a_players_picture(module_site):
    def send(visitor, path, megabytes):
        fields = {"csrfmiddlewaretoken": visitor.http.cookies["csrftoken"], "has_right": "on"}
        return visitor.http.post(path, data=fields, files={"file": b" " * megabytes * 2**20})

    module_site.manage(
        *("create_player", "Dee", "--email", "dee@example.com", "--password", PASSWORD, "--staff")
    )
    player, staff = Visitor(module_site, "Uploader"), Visitor(module_site)
    staff.send("/accounts/login/", login="Dee", password=PASSWORD)

    assert "only signed-in staff can upload here" in send(player, "/import/art/", 2).text
    assert "the limit is 1024 KB" in send(staff, "/workshop/", 2).text
    assert "the file can be at most 5 MB" in send(staff, "/import/", 7).text
    assert "This is not a whole zip" in send(staff, "/import/art/", 7).text
    assert send(player, "/accounts/profile/", 7).status_code != 413
    assert "the file can be at most 20 MB" in send(player, "/accounts/profile/", 22).text
    player.http.cookies.delete("sessionid")
    assert "sign in to upload a picture" in send(player, "/accounts/profile/", 2).text


def test_only_known_host_names_are_answered(serve):
    site = serve(ALLOWED_HOSTS="Club.test:8000, other.test")
    get = Visitor(site).http.get
    assert get("/", headers={"Host": "club.test"}).status_code == 200
    assert get("/", headers={"Host": "stranger.test"}).status_code == 400
    site.wait_for("add 'stranger.test' to ALLOWED_HOSTS")
    assert "Traceback" not in site.output


@pytest.mark.parametrize(("scheme", "status"), [("https", 403), ("http", 302)])
def test_a_proxy_is_believed_and_cookies_are_secure_only_on_an_https_site(serve, scheme, status):
    http = Visitor(serve(SITE_URL=f"{scheme}://club.test")).http
    proxied = {"Host": "club.test", "X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.9"}
    headers = http.get("/accounts/login/", headers=proxied).headers
    cookie = headers["Set-Cookie"]
    assert ("Strict-Transport-Security" in headers) == (scheme == "https")
    plain = http.get("/rules/", headers={"X-Forwarded-Proto": "http"}, follow_redirects=False)
    assert plain.headers.get("Location") == {"https": "https://club.test/rules/"}.get(scheme)
    assert http.get("/rules/", follow_redirects=False).status_code == 200  # as a monitor asks
    assert ("; Secure" in cookie) == (scheme == "https")

    # Django asks for an Origin or a Referer only when it takes the request to be HTTPS.
    token = re.match(r"csrftoken=(\w+)", cookie)[1]
    headers = proxied | {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    page = http.post("/accounts/logout/", headers=headers, follow_redirects=False)
    assert page.status_code == status


def test_a_socket_needs_a_login_our_origin_and_a_known_path(module_site):
    site = module_site
    ann = Visitor(site, "Ann")
    with ann.listen("/live/home/") as live:
        assert "stamp" in receive_json(live)
    login = {"Cookie": f"sessionid={ann.http.cookies['sessionid']}"}
    home = f"ws://127.0.0.1:{site.port}/live/home/"
    for attempt in (
        lambda: Visitor(site).listen("/live/home/"),
        lambda: connect(home, origin="http://stranger.test", additional_headers=login, proxy=None),
        lambda: ann.listen("/live/nowhere/"),
    ):
        with pytest.raises(InvalidStatus, match="403"), attempt():
            pass
    assert "Traceback" not in site.output


def test_a_socket_is_uncompressed_and_takes_only_small_messages(module_site):
    with Visitor(module_site, "Bob").listen("/live/home/") as live:
        assert "Sec-WebSocket-Extensions" not in live.response.headers
        receive_json(live)
        live.send("x" * 4097)
        with pytest.raises(ConnectionClosed, match="1009"):
            receive_json(live)
