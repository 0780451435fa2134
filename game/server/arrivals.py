"""Whether students' devices get through to this computer at all."""

import sys
from ipaddress import ip_address

from game.server import network

THIS_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


class Arrivals:
    def __init__(self) -> None:
        self.system = THIS_SYSTEM  # each hides its firewall somewhere else
        self.from_another_device = False
        self._own: set[str] = set()

    def note(self, address: str | None) -> None:
        """Take the address that a request came from. It is cheap enough for every request."""
        if self.from_another_device or not address or address in self._own:
            return
        if _is_this_computer(address):
            self._own.add(address)
        else:
            self.from_another_device = True


def _is_this_computer(address: str) -> bool:
    """A projector's page may have been opened at the address that students are given."""
    try:
        asker = ip_address(address.removeprefix("::ffff:").partition("%")[0])
    except ValueError:  # only a proxy gives something else, for a visitor that it does not name
        return False
    return asker.is_loopback or asker in network.own_addresses()
