"""Where the server listens, and the address that phones are given."""

import errno
import socket
from ipaddress import ip_address

import ifaddr

from racedsl.diagnostics.problems import fault

USUAL_PORT = 8437
LOOPBACK = "127.0.0.1"
# Containers, virtual machines and tunnels have addresses that no phone can reach.
_UNREACHABLE = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "virtual", "vethernet")


def listen(asked: int | None, usual: int | None, *, lan: bool) -> socket.socket:
    """If no port was asked for and the usual one is taken, any free one will do."""
    port = usual or USUAL_PORT if asked is None else asked
    try:
        return socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
    except OSError as error:
        if asked is None and error.errno == errno.EADDRINUSE:
            return listen(0, None, lan=lan)
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else str(error).lower()
        raise fault(f"I can't listen on port {port}: {cause}", hint="choose another with --port N") from None


def lan_addresses() -> list[str]:
    """This computer's, the likeliest first."""
    found = [
        (
            any(word in adapter.nice_name.lower() for word in _UNREACHABLE),
            not address.is_private,
            str(address),
        )
        for adapter in ifaddr.get_adapters()
        for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]
