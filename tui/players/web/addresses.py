"""This machine's addresses: which are on a local network, and listening on them."""

import socket
from collections.abc import Sequence
from contextlib import ExitStack
from ipaddress import ip_address, ip_network

LOOPBACK = "127.0.0.1"
# The likeliest to be a room's Wi-Fi comes first. Containers favour the last.
_LOCAL_NETWORKS = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = ("docker", "br-", "virbr", "veth", "vmnet", "vboxnet", "lxc", "lxd", "tun", "utun", "wg")


def local_addresses() -> list[str]:
    """The likeliest first. A public address is never one of them."""
    import ifaddr

    found = sorted(
        (adapter.name.startswith(_VIRTUAL), rank, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        for rank, network in enumerate(_LOCAL_NETWORKS)
        if isinstance(address.ip, str) and ip_address(address.ip) in network
    )
    return [address for *_, address in found]


def listening(addresses: Sequence[str], port: int) -> list[socket.socket]:
    """A socket on each address, all on one port. Port 0 takes a free one."""
    sockets = []
    with ExitStack() as unless_all_open:
        for address in addresses:
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            sockets.append(socket.create_server((address, port), family=family))
            port = unless_all_open.enter_context(sockets[-1]).getsockname()[1]
        unless_all_open.pop_all()
    return sockets


def origin(address: str, port: int) -> str:
    """Where a browser finds a server that listens there."""
    if address in ("0.0.0.0", "::"):
        ours = local_addresses() if address == "0.0.0.0" else []
        address = ours[0] if ours else socket.gethostname()
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
