"""The listening socket, and the addresses at which others can reach it."""

import errno
import re
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, ip_address

import ifaddr

BACKLOG = 4096
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # each with its loopback address
_PORTS_TRIED = 200  # Windows keeps ports back for itself by the hundred
_WANTED_FILES = 65_536
_FILES_KEPT_BACK = 128  # for the store, Redis, templates and logs
_WINDOWS_SELECT_LIMIT = 500
# Linux and macOS give an adapter a short name; Windows gives its maker's description.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|feth|ham\d|ipsec|lx[cd]|podman|ppp|tap|u?tun|vbox|veth|virbr|vmenet"
    r"|vmnet|vnic|wg|zt)|anyconnect|bluetooth|hamachi|loopback|nordlynx|tailscale|tunnel|virtual"
    r"|vpn|wintun|wireguard|zerotier"
)
_PHYSICAL = re.compile(r"^(en|eth|wl)|802\.11|ethernet|gbe|wi-?fi|wireless")


class ListenError(Exception):
    """The message says what to do."""


class PortInUseError(ListenError):
    pass


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family)
    # No SO_REUSEPORT: a second server would share the port in silence, and get half the class.
    # On Windows, SO_REUSEADDR means the same.
    if sys.platform != "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    # Connections inherit this. Without it, a reply waits 40 ms behind its update.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        listener.bind((host, port))
        listener.listen(BACKLOG)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            advice = "Is Wordroom running already? Stop it, or choose another --port."
            raise PortInUseError(f"Port {port} is already in use. {advice}") from error
        raise ListenError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    return listener


def listen_from(host: str, first_port: int) -> socket.socket:
    """On that port, or else on the next that is free."""
    for port in range(first_port, min(first_port + _PORTS_TRIED, 65_536)):
        with suppress(ListenError):
            if host not in EVERY_ADDRESS or not _is_localhost_taken(port):
                return listen(host, port)
    return listen(host, first_port)  # which says what is wrong


def _is_localhost_taken(port: int) -> bool:
    """A system may grant the port all the same, and the browser would go to the other program."""
    for loopback in EVERY_ADDRESS.values():
        try:
            listen(loopback, port).close()
        except PortInUseError:
            return True
        except (ListenError, OSError):  # this computer has no IPv6
            continue
    return False


def raise_connection_limit() -> int:
    """How many connections the server can hold. One too many would end the process."""
    if sys.platform == "win32":
        return _WINDOWS_SELECT_LIMIT
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    for wanted in (most, 10_240):  # macOS may refuse more than the second
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (OSError, ValueError):
            continue
        soft = wanted
        break
    return soft - min(_FILES_KEPT_BACK, soft // 2)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_host(host: str) -> str:
    """Where this computer itself reaches a server that listens on `host`."""
    return EVERY_ADDRESS.get(host, host)


def own_url(host: str, port: int) -> str:
    """For this computer's browser, which keeps a desk's key under one name of the site only."""
    return url_of("localhost" if host in EVERY_ADDRESS else host, port)


def own_addresses() -> set[IPv4Address | IPv6Address]:
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return {ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found}


def lan_urls(host: str, port: int) -> list[str]:
    """Read from the interfaces, with no packet sent. The likeliest classroom network is first."""
    if host not in EVERY_ADDRESS:
        return (
            [] if host in ("localhost", "::1") or host.startswith("127.") else [url_of(host, port)]
        )
    found = [
        (_doubts(adapter.nice_name.lower(), address), str(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in (
            IPv4Interface((ip.ip, ip.network_prefix)) for ip in adapter.ips if ip.is_IPv4
        )
        if not (address.ip.is_loopback or address.ip.is_link_local)
    ]
    return [url_of(address, port) for _, address in sorted(found)]


def _doubts(adapter: str, address: IPv4Interface) -> tuple[bool, ...]:
    """Signs that students cannot reach an address, the gravest first. A VPN may have any name."""
    return (
        bool(_VIRTUAL.search(adapter)),
        address.network.num_addresses <= 4,  # a tunnel, with room for nobody else
        not _PHYSICAL.search(adapter),
        int(address.ip)
        == int(address.network.network_address) + 1,  # a network that this computer made
        not address.ip.is_private,
    )
