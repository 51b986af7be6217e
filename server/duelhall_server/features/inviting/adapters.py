"""This computer's addresses on its networks, and which of them a friend is likeliest to reach."""

import contextlib
import socket
import subprocess
import sys
from collections.abc import Iterable, Sequence
from ipaddress import ip_address
from pathlib import Path

# A VPN often holds the default route, and a friend in the room is not on it.
_VPN = ("tun", "utun", "tap", "wg", "ppp", "ipsec", "tailscale", "zt", "nordlynx", "openvpn", "wireguard")
_VIRTUAL = (
    "docker", "br-", "bridge", "veth", "virbr", "lxc", "lxd", "cni", "podman", "vmnet", "vmware", "vboxnet",
    "virtualbox", "vnic",
)  # fmt: skip
_VIRTUALBOX_NETWORK = "192.168.56."  # on Windows its adapter may be called just "Ethernet 2"


def lan_addresses() -> list[str]:
    """IPv4 addresses, the likeliest first. It may run a program, so keep it off the event loop."""
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    adapters = [
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    return ranked(adapters, default_routes(_routing_table()))


def ranked(adapters: Iterable[tuple[str, str]], routes: Sequence[str]) -> list[str]:
    """`adapters` holds names with their addresses."""

    def rank(adapter: tuple[str, str]) -> tuple[object, ...]:
        name, address = adapter[0].lower(), adapter[1]
        is_vpn = name.startswith(_VPN)
        route = min(
            (routes.index(one) for one in adapter if one in routes and not is_vpn), default=len(routes)
        )
        is_virtual = is_vpn or name.startswith(_VIRTUAL) or address.startswith(_VIRTUALBOX_NETWORK)
        return route, is_virtual, not address.startswith("192.168."), address

    addresses = (address for _, address in sorted(adapters, key=rank))
    return [one for one in addresses if not (ip_address(one).is_loopback or ip_address(one).is_link_local)]


def default_routes(table: str) -> list[str]:
    """The adapter of each default route, the preferred one first: its name, or on Windows its address."""
    routes: list[tuple[int, str]] = []
    for line in table.splitlines():
        match line.split():
            case [name, "00000000", _, _, _, _, metric, "00000000", *_] if metric.isdecimal():  # Linux
                routes.append((int(metric), name))
            case ["0.0.0.0", "0.0.0.0", *_, address, metric] if metric.isdecimal():  # Windows
                routes.append((int(metric), address))
            case ["default", gateway, _, name, *_] if ":" not in gateway:  # macOS and the BSDs
                routes.append((len(routes), name))
    return [way for _, way in sorted(routes)]


def _routing_table() -> str:
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        listing = subprocess.run(["netstat", "-rn"], stdin=subprocess.DEVNULL, capture_output=True, timeout=3)
        return listing.stdout.decode(errors="replace")
    return ""
