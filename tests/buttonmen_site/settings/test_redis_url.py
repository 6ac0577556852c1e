"""Each REDIS_URL that is accepted works for Celery as it does for live updates."""

import pytest
import redis as redis_py
from kombu import Connection

from buttonmen_site.settings import redis_url
from tests.support.own_services import Redis, running


@pytest.fixture
def read(monkeypatch):
    def reading(url):
        monkeypatch.setenv("REDIS_URL", url)
        return redis_url.read()

    return reading


@pytest.mark.services
def test_celery_connects_with_every_option(read):
    options = (
        "db=3&socket_timeout=5&socket_connect_timeout=2.5&socket_keepalive=yes"
        "&health_check_interval=7&retry_on_timeout=true&client_name=club"
    )
    with running(Redis) as server:
        with redis_py.from_url(server.url) as admin:
            admin.config_set("requirepass", "a;b/c")
        for url in (
            f"{server.url}?{options}&username=default&password=a%3Bb/c",
            f"{server.url}?{options}".replace("//", "//:a;b%2Fc@"),
        ):
            given = read(url)
            with Connection(given.broker_url, transport_options=given.transport_options) as broker:
                client = broker.channel().client
                seen = client.client_info()
                assert (seen["db"], seen["name"]) == (3, "club")
                assert client.connection_pool.connection_kwargs["socket_timeout"] == 5


def test_one_tls_option_does_not_switch_off_the_check_of_certificates(read):
    given = read("rediss://localhost?ssl_min_version=772")
    tls = Connection(given.broker_url, ssl=given.tls_options).ssl
    assert tls == {"ssl_cert_reqs": "required", "ssl_min_version": 772}


@pytest.mark.parametrize(
    ("url", "complaint"),
    [
        ("redis://localhost?max_connections=1", "no options after its . but db, "),
        ("redis://localhost?ssl_cert_reqs=none", "with rediss://"),
        ("redis://localhost?socket_timeout=soon", "socket_timeout"),
        ("redis://localhost?socket_timeout=0", "socket_timeout from 0.1"),
        ("redis://localhost?socket_connect_timeout=nan", "socket_connect_timeout from 0.1"),
        ("redis://localhost?db=-1", "negative db"),
        ("redis://localhost?client_name=our+club", "without spaces"),
        ("rediss://localhost?ssl_cert_reqs=maybe", "maybe"),
        ("rediss://localhost?ssl_ca_certs=/no/such/file", "No such file"),
        ("rediss://localhost?ssl_colour=red", "ssl_colour"),
    ],
)
def test_an_option_that_would_not_work_stops_the_start(read, url, complaint):
    with pytest.raises(SystemExit, match=complaint):
        read(url)
