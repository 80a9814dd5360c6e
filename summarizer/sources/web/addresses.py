"""Where a link may lead. Pure functions: the client applies them to each address that it connects to."""

import ipaddress
from urllib.parse import urlsplit

from summarizer.sources.drafts import Refusal

_CARRY_IPV4 = [ipaddress.ip_network(prefix) for prefix in ("64:ff9b::/96", "::/96", "::ffff:0:0:0/96")]
_NOT_PUBLIC = [ipaddress.ip_network(prefix) for prefix in ("192.0.0.0/24", "64:ff9b:1::/48", "fec0::/10")]


def is_public_address(address: str) -> bool:
    """False for loopback, private, link-local, shared, reserved and multicast addresses, however wrapped."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        if any(ip in network for network in _CARRY_IPV4):
            ip = ipaddress.IPv4Address(ip.packed[-4:])
        else:
            ip = ip.ipv4_mapped or ip.sixtofour or ip
    is_special = ip.is_multicast or ip.is_reserved or any(ip in network for network in _NOT_PUBLIC)
    return ip.is_global and not is_special


def check_address(address: str) -> None:
    if not is_public_address(address):
        reason = f"it leads to the private address {address}; --allow-private-links would follow it"
        raise Refusal("unreachable", reason)


def host_of(url: str) -> str:
    """Refuses all but http(s)."""
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        reason = "the URL is not valid; check its port, and percent-encode any signs in a password"
        raise Refusal("unreachable", reason) from None
    if parts.scheme not in ("http", "https") or not host:
        raise Refusal("unreachable", "only http and https URLs are fetched")
    return host
