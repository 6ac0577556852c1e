"""The addresses at which the server says it can be reached."""

import ifaddr
import pytest

from buttonmen_site.server.network import reachable_hosts

LOOPBACK = {"lo": "127.0.0.1"}


@pytest.mark.parametrize(
    ("adapters", "host", "expected"),
    [
        (
            LOOPBACK | {"docker0": "172.17.0.1", "eth0": "169.254.7.7", "wlan0": "192.168.1.20"},
            "0.0.0.0",
            ["192.168.1.20", "172.17.0.1"],
        ),
        (LOOPBACK, "0.0.0.0", ["127.0.0.1"]),
        (LOOPBACK | {"wlan0": "192.168.1.20"}, "127.0.0.1", ["127.0.0.1"]),
        (LOOPBACK, "::1", ["[::1]"]),
    ],
)
def test_the_address_a_phone_can_reach_comes_first(monkeypatch, adapters, host, expected):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert reachable_hosts(host) == expected
