"""This machine's own names and addresses."""

import ipaddress
import socket

import ifaddr


def room_addresses() -> list[str]:
    """The IPv4 addresses that a phone could reach, home-network ones first."""
    found = {
        ipaddress.ip_address(address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    }
    reachable = [str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local]
    # Containers and VPNs tend to take 172.x and 10.x; home routers hand out 192.168.x.
    return sorted(reachable, key=lambda ip: (not ip.startswith("192.168."), ip))


def own_hosts() -> list[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return ["localhost", "127.0.0.1", "[::1]", name, short, f"{short}.local", *room_addresses()]
