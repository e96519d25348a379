"""A server on "any address" takes IPv4 and IPv6, and starts without the latter."""

import socket

import pytest

from latchwork.kube.listening import ANY_ADDRESS, listen


def has_ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.parametrize("host", ANY_ADDRESS)
@pytest.mark.parametrize("peer", ["127.0.0.1", "::1"])
def test_any_address_is_both_families(host, peer):
    if peer == "::1" and not has_ipv6_loopback():
        pytest.skip("this machine has no IPv6")
    with listen(host, 0) as server, socket.create_connection((peer, server.getsockname()[1])) as client:
        assert client.getpeername()[0] == peer


@pytest.mark.parametrize("host", ANY_ADDRESS)
def test_any_address_is_ipv4_where_ipv6_is_off(monkeypatch, host):
    monkeypatch.setattr(socket, "has_ipv6", False)
    with listen(host, 0) as server:
        assert server.getsockname()[0] == "0.0.0.0"


def test_loopback_stays_loopback():
    with listen("127.0.0.1", 0) as server:
        assert server.getsockname()[0] == "127.0.0.1"
