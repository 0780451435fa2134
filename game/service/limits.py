"""Keeping one client to its share, though a whole school may have the same address."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.phrases import Phrase, phrase
from game.refusals import RefusalError

log = logging.getLogger(__name__)

BURST_SECONDS = 4
STRANGERS_SHARE = 2  # all those of one address who have no seat get this many seats' rate
STRANGERS_BURST_SECONDS = 10
_KNOWN_SECONDS = 12 * 60 * 60  # a school day
_QUIET_LOG_SECONDS = 60
_ROUNDING = 0.001  # of the clock's seconds, which must not cost a client its last request


class Rate(NamedTuple):
    a_second: float
    at_once: float


WRONG_CODES = Rate(2, 100)
NEW_ROOMS = Rate(0.5, 500)
WRONG_PINS = Rate(1 / 60, 5)
NO_LIMIT = Rate(0, 0)


class Allowance:
    """A token bucket for each key."""

    def __init__(self, rate: Rate, clock: Callable[[], float]) -> None:
        self._rate, self._clock = rate, clock
        self._used: dict[str, tuple[float, float]] = {}  # how much, and as of when

    def is_spent(self, key: str) -> bool:
        left = self._rate.at_once - self._used_now(key)
        return self._rate != NO_LIMIT and left < 1 - _ROUNDING

    def spend(self, key: str) -> None:
        if self._rate != NO_LIMIT:
            self._used[key] = min(self._used_now(key) + 1, self._rate.at_once), self._clock()

    def forget_full(self) -> None:
        self._used = {key: used for key, used in self._used.items() if self._used_now(key)}

    def _used_now(self, key: str) -> float:
        used, then = self._used.get(key, (0, 0))
        # A clock that has been set back counts as time passed, or it would lock people out.
        return max(0, used - abs(self._clock() - then) * self._rate.a_second)


class Limits:
    def __init__(self, commands_a_second: int, clock: Callable[[], float]) -> None:
        """A rate of 0 switches off every limit but that on PINs."""

        def allowance(rate: Rate) -> Allowance:
            return Allowance(rate if commands_a_second else NO_LIMIT, clock)

        strangers = commands_a_second * STRANGERS_SHARE
        self._commands = allowance(Rate(commands_a_second, commands_a_second * BURST_SECONDS))
        self._strangers = allowance(Rate(strangers, strangers * STRANGERS_BURST_SECONDS))
        self._wrong_codes, self._new_rooms = allowance(WRONG_CODES), allowance(NEW_ROOMS)
        self._wrong_pins = Allowance(WRONG_PINS, clock)
        self._log_lines = Allowance(Rate(1 / _QUIET_LOG_SECONDS, 1), clock)
        self._known_rooms: dict[tuple[str, str], float] = {}  # by address and code; oldest first
        self._clock = clock

    def count_command(self, identity: str) -> None:
        if self._commands.is_spent(identity):
            raise _limited(phrase("Too many commands. Slow down a little."))
        self._commands.spend(identity)

    def count_stranger(self, address: str) -> None:
        """A new connection or a made-up token brings no new allowance."""
        self._check_strangers(address)
        self._strangers.spend(address)

    def count_new_room(self, address: str) -> None:
        if self._new_rooms.is_spent(address):
            self._report(address, "new rooms")
            raise _limited(phrase("Too many new rooms from this network. Try again in a moment."))
        self._new_rooms.spend(address)

    def check_address(self, address: str, code: str) -> None:
        """After many wrong codes, an address still reaches the rooms that it has found."""
        self._check_strangers(address)
        if (address, code) not in self._known_rooms and self._wrong_codes.is_spent(address):
            self._report(address, "wrong room codes")
            raise _limited(phrase("Too many wrong room codes. Try again in a moment."))

    @contextmanager
    def counting_misses(self, address: str, code: str, *, bears_token: bool) -> Iterator[None]:
        """Charge an address for a request about a room, unless it turns out to have a seat."""
        if not bears_token:
            self._strangers.spend(address)
        try:
            yield
        except RefusalError as refusal:
            if bears_token and refusal.error in ("no_such_room", "bad_token"):
                self._strangers.spend(address)
            if refusal.error == "no_such_room":
                self._known_rooms.pop((address, code), None)
                self._wrong_codes.spend(address)
            raise
        self.remember_room(address, code)

    @contextmanager
    def trying_pin(self, seat: str) -> Iterator[None]:
        if self._wrong_pins.is_spent(seat):
            raise _limited(phrase("Too many wrong PINs for that name. Try again in a minute."))
        try:
            yield
        except RefusalError as refusal:
            if refusal.error == "bad_token":
                self._wrong_pins.spend(seat)
            raise

    def remember_room(self, address: str, code: str) -> None:
        self._known_rooms.pop((address, code), None)
        self._known_rooms[address, code] = self._clock()

    def tidy_up(self) -> None:
        for allowance in vars(self).values():
            if isinstance(allowance, Allowance):
                allowance.forget_full()
        long_ago, known = self._clock() - _KNOWN_SECONDS, self._known_rooms
        while known and known[oldest := next(iter(known))] < long_ago:
            del known[oldest]

    def _check_strangers(self, address: str) -> None:
        if self._strangers.is_spent(address):
            self._report(address, "requests without a seat")
            raise _limited(phrase("Too many requests from this network. Try again in a moment."))

    def _report(self, address: str, what: str) -> None:
        if not self._log_lines.is_spent(key := f"{address} {what}"):
            self._log_lines.spend(key)
            log.warning("Slowing down %r: too many %s.", address, what)


def _limited(why: Phrase) -> RefusalError:
    return RefusalError("rate_limited", why)
