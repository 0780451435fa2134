"""Keeping one client to its share, though a whole school may have the same address."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.allowances import Allowance, Rate, TroubleLog
from game.phrases import Phrase, phrase
from game.refusals import RefusalError
from game.room.access import too_many_wrong_pins

BURST_SECONDS = 4
STRANGERS_SHARE = 2  # all those of one address who have no seat get this many seats' rate
STRANGERS_BURST_SECONDS = 10
WRONG_CODES = Rate(100, 50)
NEW_ROOMS = Rate(500, 1000)
WRONG_PINS = Rate(5, 300)
# A room keeps its list for a day. A short one is free, so that one device cannot stop its school.
LIST_BYTES = Rate(32 * 2**20, 24 * 60 * 60)
LIST_BYTES_IN_ALL = Rate(1024 * 2**20, 24 * 60 * 60)
FREE_LIST_BYTES = 8 * 1024
_KNOWN_SECONDS = 12 * 60 * 60  # a school day


class Limits:
    def __init__(self, commands_a_second: int, clock: Callable[[], float]) -> None:
        """A rate of 0 switches off every limit but that on PINs."""
        strangers = commands_a_second * STRANGERS_SHARE * STRANGERS_BURST_SECONDS
        self._commands = Allowance(Rate(commands_a_second * BURST_SECONDS, BURST_SECONDS), clock)
        self._strangers = Allowance(Rate(strangers, STRANGERS_BURST_SECONDS), clock)
        self._wrong_codes = Allowance(WRONG_CODES, clock, applies=commands_a_second > 0)
        self._new_rooms = Allowance(NEW_ROOMS, clock, applies=commands_a_second > 0)
        self._wrong_pins = Allowance(WRONG_PINS, clock)
        self._list_bytes = Allowance(LIST_BYTES, clock, applies=commands_a_second > 0)
        self._all_list_bytes = Allowance(LIST_BYTES_IN_ALL, clock, applies=commands_a_second > 0)
        self._log = TroubleLog(clock)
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
            self._log.report(address, "too many new rooms")
            raise _limited(phrase("Too many new rooms from this network. Try again in a moment."))
        self._new_rooms.spend(address)

    def count_list(self, address: str, size: int, *, class_room: bool) -> None:
        """Class rooms, which may need the host password, are counted apart from friends' rooms."""
        if size <= FREE_LIST_BYTES:
            return
        kind = "class" if class_room else "friends"
        rations = (self._list_bytes, f"{kind} {address}"), (self._all_list_bytes, kind)
        if not all(ration.covers(key, size) for ration, key in rations):
            self._log.report(address, "too many long lists")
            why = phrase("Too many long lists have been sent today. Try a shorter one.")
            raise _limited(why)
        for ration, key in rations:
            ration.spend(key, size)

    def check_address(self, address: str, code: str) -> None:
        """After many wrong codes, an address still reaches the rooms that it has found."""
        self._check_strangers(address)
        if (address, code) not in self._known_rooms and self._wrong_codes.is_spent(address):
            self._log.report(address, "too many wrong room codes")
            raise _limited(phrase("Too many wrong room codes. Try again in a moment."))

    @contextmanager
    def counting_misses(self, address: str, code: str, *, bears_token: bool) -> Iterator[None]:
        """Charge an address for a request about a room, unless it turns out to have a seat."""
        if not bears_token and not self._strangers.is_spent(address):  # a key may have let it in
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
            raise too_many_wrong_pins()
        # Paid for first, or guesses sent side by side would all pass before any was counted.
        self._wrong_pins.spend(seat)
        was_wrong = False
        try:
            yield
        except RefusalError as refusal:
            was_wrong = refusal.error == "bad_token"
            raise
        finally:
            if not was_wrong:
                self._wrong_pins.spend(seat, -1)

    def remember_room(self, address: str, code: str) -> None:
        self._known_rooms.pop((address, code), None)
        self._known_rooms[address, code] = self._clock()

    def tidy_up(self) -> None:
        for allowance in vars(self).values():
            if isinstance(allowance, Allowance):
                allowance.forget_restored()
        long_ago, known = self._clock() - _KNOWN_SECONDS, self._known_rooms
        while known and known[oldest := next(iter(known))] < long_ago:
            del known[oldest]

    def _check_strangers(self, address: str) -> None:
        if self._strangers.is_spent(address):
            self._log.report(address, "too many requests without a seat")
            raise _limited(phrase("Too many requests from this network. Try again in a moment."))


def _limited(why: Phrase) -> RefusalError:
    return RefusalError("rate_limited", why)
