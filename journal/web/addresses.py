"""Where the server listens, and the addresses that lead there."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr

from events.errors import Invalid

# FATE on a phone's keypad. It is tried first, since a browser keeps its seat's key by address.
PORT = 3283
LOOPBACK = "127.0.0.1"
# Networks of containers, virtual machines and tunnels, where a phone is less likely to be.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "virtualbox", "hyper-v", "tun", "utun", "wg")


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """Without a port, it takes the usual one or the next that is free."""
    for each in range(PORT, PORT + 20) if port is None else [port]:
        try:
            return socket.create_server(("0.0.0.0" if lan else LOOPBACK, each))
        except OSError as error:
            why = "is taken, perhaps by another `serve`" if error.errno == errno.EADDRINUSE else "may not be used"
    raise Invalid(f"Port {each} {why}.", "Name another with --port, or let --port 0 pick one.")


def private_addresses() -> list[str]:
    """Returns this computer's private addresses, the likeliest first. Listing them needs no internet."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_global or address.is_loopback):
                virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                found.append((address.is_link_local, virtual, not str(address).startswith("192.168."), str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def link(base: str, kind: str, key: str) -> str:
    """Returns the link for a key. A browser never sends what follows the #, so no proxy can log the key.

    The GM and the screen have addresses of their own, so that no other address ever opens their pages.
    """
    return f"{base}/{kind if kind in ('gm', 'screen') else ''}#{key}"
