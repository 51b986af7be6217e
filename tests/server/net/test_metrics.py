"""Who may read /metrics. Addresses are only named: nothing is sent to them."""

from types import SimpleNamespace

import pytest

from duelhall_server.net.callers import may_read_metrics
from duelhall_server.net.limits import Limits
from duelhall_server.settings import Settings

PUBLIC = "100.64.0.9"  # in no private range
PROXY = {"trusted_proxies": "10.0.0.1"}


def may_read(peer, forwarded_for=None, is_tunnelled=False, **flags):
    settings = Settings(**flags)
    reach = SimpleNamespace(is_tunnelled=is_tunnelled)
    node = SimpleNamespace(settings=settings, limits=Limits(settings), reach=reach)
    hops = [forwarded_for] if forwarded_for else []
    return may_read_metrics(node, peer, ["X-Forwarded-For"] * len(hops), hops)


@pytest.mark.parametrize("peer", ["127.0.0.1", "::1", "10.0.0.2", "::ffff:192.168.1.2", "fd00::2"])
def test_a_private_caller_may_unless_relayed_a_proxy_or_beside_a_tunnel(peer):
    assert may_read(peer) and may_read(peer, **PROXY)
    assert not may_read(peer, "10.0.0.3")
    assert not may_read(peer, trusted_proxies=peer.removeprefix("::ffff:"))
    assert not may_read(peer, is_tunnelled=True, metrics_from="0.0.0.0/0,::/0")


def test_others_may_only_where_they_are_named():
    assert not may_read(PUBLIC) and not may_read("")
    assert may_read(PUBLIC, metrics_from="100.64.0.0/10") and may_read("10.0.0.2", metrics_from=PUBLIC)
    assert may_read("10.0.0.1", PUBLIC, metrics_from=PUBLIC, **PROXY)
    assert not may_read("10.0.0.2", PUBLIC, metrics_from=PUBLIC, **PROXY)  # nobody vouches for that header
    assert may_read("10.0.0.1", metrics_from="10.0.0.1", **PROXY)
    assert not may_read("10.0.0.1", PUBLIC, metrics_from="10.0.0.1", **PROXY)


@pytest.mark.parametrize("header", ["X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Forwarded", "Via"])
def test_the_route_is_closed_to_any_sign_of_a_relay(server, header):
    assert server.get("/metrics").status_code == 200
    assert server.get("/metrics", headers={header: "10.0.0.2"}).status_code == 404
