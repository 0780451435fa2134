"""Keeping one client from taking more than its share."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.refusals import RefusalError

BURST_SECONDS = 4
WRONG_CODES_A_SECOND = 2
WRONG_CODES_AT_ONCE = 100
_KNOWN_ROOM_SECONDS = 12 * 60 * 60  # a school day


class Allowance:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(self, rate: float, burst: float, clock: Callable[[], float]) -> None:
        self._rate, self._burst, self._clock = rate, burst, clock
        self._full_at: dict[str, float] = {}

    def is_spent(self, key: str) -> bool:
        used = (self._full_at.get(key, 0) - self._clock()) * self._rate
        # More than a burst is impossible, unless the clock has been set back.
        return self._rate > 0 and self._burst - 0.99 < used < self._burst + 1

    def spend(self, key: str) -> None:
        if self._rate:
            now = self._clock()
            full_at = self._full_at.get(key, now)
            if not now <= full_at <= now + self._burst / self._rate:
                full_at = now
            self._full_at[key] = full_at + 1 / self._rate

    def forget_full(self) -> None:
        now = self._clock()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}


class Limits:
    def __init__(self, commands_a_second: int, clock: Callable[[], float]) -> None:
        """A rate of 0 switches both limits off."""
        wrong_codes_a_second = WRONG_CODES_A_SECOND if commands_a_second else 0
        self._commands = Allowance(commands_a_second, commands_a_second * BURST_SECONDS, clock)
        self._wrong_codes = Allowance(wrong_codes_a_second, WRONG_CODES_AT_ONCE, clock)
        self._known_rooms: OrderedDict[tuple[str, str], float] = OrderedDict()  # oldest first
        self._clock = clock

    def count_command(self, identity: str) -> None:
        if self._commands.is_spent(identity):
            raise RefusalError("rate_limited", "Too many commands. Slow down a little.")
        self._commands.spend(identity)

    @contextmanager
    def trying_code(self, address: str, code: str, has_token: Callable[[], bool]) -> Iterator[None]:
        """Slow down an address that tries many wrong codes.

        A whole school may share it, so rooms that anyone there has created or found stay open,
        and so does every seat.
        """
        known = (address, code) in self._known_rooms
        if not known and self._wrong_codes.is_spent(address) and not has_token():
            raise RefusalError("rate_limited", "Too many wrong room codes. Try again in a moment.")
        try:
            yield
        except RefusalError as refusal:
            if refusal.error == "no_such_room":
                self._wrong_codes.spend(address)
            raise
        self.remember_room(address, code)

    def remember_room(self, address: str, code: str) -> None:
        self._known_rooms[address, code] = self._clock()
        self._known_rooms.move_to_end((address, code))

    def tidy_up(self) -> None:
        self._commands.forget_full()
        self._wrong_codes.forget_full()
        long_ago = self._clock() - _KNOWN_ROOM_SECONDS
        while self._known_rooms and next(iter(self._known_rooms.values())) < long_ago:
            self._known_rooms.popitem(last=False)
