"""Whether students' devices get through to this computer at all."""

import sys
from ipaddress import ip_address

from game.server import network

THIS_SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
_NOTED_EVERY_SECONDS = 5  # since listing this computer's addresses is slow


class Arrivals:
    def __init__(self) -> None:
        self.system = THIS_SYSTEM  # each hides its firewall somewhere else
        self.reached_at: float | None = None  # by another device, the latest time
        self._own: set[str] = set()

    def note(self, address: str | None, now: float) -> None:
        """Take the address that a request came from. It is cheap enough for every request."""
        is_noted = self.reached_at is not None and 0 <= now - self.reached_at < _NOTED_EVERY_SECONDS
        if is_noted or not address or address in self._own:
            return
        if _is_this_computer(address):
            self._own.add(address)
        else:
            self.reached_at = now


def _is_this_computer(address: str) -> bool:
    """A projector's page may have been opened at the address that students are given."""
    try:
        asker = ip_address(address.removeprefix("::ffff:").partition("%")[0])
    except ValueError:  # only a proxy gives something else, for a visitor that it does not name
        return False
    return asker.is_loopback or asker in network.own_addresses()
