"""Where the server listens, and the addresses that lead there."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr

from events.errors import Invalid

LOOPBACK = "127.0.0.1"
# Networks of containers, virtual machines and tunnels, where a phone is less likely to be.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "virtualbox", "hyper-v", "tun", "utun", "wg")


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    except OSError as error:
        why = "is taken, perhaps by another `serve`" if error.errno == errno.EADDRINUSE else "may not be used"
        raise Invalid(f"Port {port} {why}.", "Name another with --port, or let --port 0 pick one.") from None


def private_addresses() -> list[str]:
    """Returns this computer's private addresses, the likeliest first. Listing them needs no internet."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_global or address.is_loopback):
                virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                found.append((address.is_link_local, virtual, not str(address).startswith("192.168."), str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def link(base: str, key: str) -> str:
    """Returns the link for a key. A browser never sends what follows the #, so no proxy can log the key."""
    return f"{base}/#{key}"
