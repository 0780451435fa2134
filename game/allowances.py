"""How much of something each client may use."""

import logging
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network
from typing import NamedTuple

log = logging.getLogger(__name__)

_ROUNDING = 0.001  # of the clock's seconds, which must not cost a client its last request
_QUIET_LOG_SECONDS = 60


class Rate(NamedTuple):
    """So much at once, which comes back evenly over so many seconds. An amount of 0 is no limit."""

    amount: float
    seconds: float


class Allowance:
    """A token bucket for each key."""

    def __init__(self, rate: Rate, clock: Callable[[], float], *, applies: bool = True) -> None:
        self._amount, self._refill = rate.amount * applies, rate.amount / rate.seconds
        self._clock = clock
        self._used: dict[str, tuple[float, float]] = {}  # how much, and as of when

    def is_spent(self, key: str) -> bool:
        return not self.covers(key, 1)

    def covers(self, key: str, amount: float) -> bool:
        return self._amount == 0 or self._amount - self.used(key) >= amount - _ROUNDING

    def spend(self, key: str, amount: float = 1) -> None:
        if self._amount:
            self._used[key] = self.used(key) + amount, self._clock()

    def used(self, key: str) -> float:
        used, as_of = self._used.get(key, (0, 0))
        # A clock that is set back counts as time passing, or it would lock people out.
        return max(0, used - abs(self._clock() - as_of) * self._refill)

    def forget_restored(self) -> None:
        self._used = {key: used for key, used in self._used.items() if self.used(key)}


class TroubleLog(Allowance):
    """Says which address has reached a limit, but not again for a while."""

    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__(Rate(1, _QUIET_LOG_SECONDS), clock)

    def report(self, address: str, trouble: str) -> None:
        if not self.is_spent(key := f"{address} {trouble}"):
            self.spend(key)
            log.warning("Refusing %r: %s.", address, trouble)


def network_of(address: str) -> str:
    """With IPv6, one device may take any address in its /64."""
    if ":" not in address:
        return address
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
