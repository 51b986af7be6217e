"""Network addresses, as the server and its ssh process both read them."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network


def parsed(address: str) -> IPv4Address | IPv6Address | None:
    try:
        found = ip_address(address.strip())
    except ValueError:
        return None
    return found.ipv4_mapped or found if isinstance(found, IPv6Address) else found


def plain_address(address: str) -> str:
    """A socket of both families spells an IPv4 peer as an IPv6 address."""
    return address.removeprefix("::ffff:") if "." in address else address


def household(address: str) -> str:
    """One IPv6 subscriber holds a whole /64."""
    found = parsed(address) if ":" in address else None
    return str(ip_network((found, 64), strict=False) if isinstance(found, IPv6Address) else found or address)


def url_at(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
