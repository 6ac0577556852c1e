"""Open listening sockets, and find the addresses at which others can reach them."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ipaddress import ip_address

import ifaddr

# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi can seldom reach.
VIRTUAL_ADAPTER_PREFIXES = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vmnet",
)


@contextmanager
def open_listeners(host: str, port: int, count: int) -> Iterator[list[socket.socket]]:
    """Yield `count` sockets on one port, among which Linux spreads new connections.

    With one shared socket, the first process to wake would accept a whole burst and keep it.
    """
    with ExitStack() as stack:
        alone = stack.enter_context(listen(host, port))  # refused if another site has the port
        if count == 1:
            yield [alone]
            return
        port = alone.getsockname()[1]
        alone.close()
        yield [stack.enter_context(listen(host, port, shared=True)) for _ in range(count)]


def listen(host: str, port: int, *, shared: bool = False) -> socket.socket:
    """Return a listening socket, or exit with the reason. `shared` sets SO_REUSEPORT."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(
            address, family=family, reuse_port=shared, dualstack_ipv6=host == "::"
        )
    except (socket.gaierror, UnicodeError):
        raise SystemExit(f"--host must be an address of this machine, not {host!r}.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SystemExit(
                f"Port {port} is already in use: choose another with --port."
            ) from None
        reason = os.strerror(error.errno or 0).lower()
        raise SystemExit(f"Can't listen on --host {host} --port {port}: {reason}.") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def reachable_hosts(host: str) -> list[str]:
    """Return the hosts, as written in a URL, that reach a server on `host`, best first."""
    if host in ("0.0.0.0", "::"):
        return _own_addresses() or ["127.0.0.1"]
    return [bracket_ipv6(host)]


def local_host_names() -> list[str]:
    """Return this machine's names on a local network."""
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]


def bracket_ipv6(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _own_addresses() -> list[str]:
    """Return this machine's IPv4 addresses on the network, with virtual adapters last."""
    adapters = sorted(
        ifaddr.get_adapters(), key=lambda adapter: adapter.name.startswith(VIRTUAL_ADAPTER_PREFIXES)
    )
    found = [ip_address(ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str)]
    return [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
