"""The version and recent payloads of a board or a room, and when they are due to be sent.

A room and its boards count versions together: each change takes a number above any that its
viewers may have seen. So their entries can be merged, and nobody's version goes down.
"""

from bisect import bisect_left

from msgspec import Struct, json

from game.payloads import Payload

KEPT_PAYLOADS = 50
GATHER_SECONDS = 0.9
# In a large room these wait for company, since each update carries the whole roster.
GATHERED = frozenset({"joined", "left", "away", "back", "ready", "chat", "table_end"})

Line = tuple[int, int, bytes]  # the version, the place within it, and the payload as JSON


class Journal(Struct, omit_defaults=True):
    version: int = 0
    lines: list[Line] = []
    forgotten: int = 0  # the newest version that has lost payloads
    logged: int = 0  # a board stores its lines up to this version apart from itself
    announced: int = 0  # the version of the last update sent
    update_at: float | None = None
    pulse_at: float | None = None
    last_pulse: float = 0

    def record(
        self, version: int, payloads: dict[int, Payload], now: float, pulse_seconds: float | None
    ) -> None:
        """Note a change that players can see. Without payloads, it is a vote or a heartbeat.

        With no `pulse_seconds`, everything is sent at once.
        """
        self.version = version
        self.lines += [(version, place, json.encode(each)) for place, each in payloads.items()]
        if pulse_seconds is None or any(each.type not in GATHERED for each in payloads.values()):
            self.update_at = now
        elif payloads:
            self.update_at = self.update_at or now + GATHER_SECONDS
        else:
            self.pulse_at = self.pulse_at or min(self.last_pulse, now) + pulse_seconds

    def update_is_due(self, now: float) -> bool:
        return self.update_at is not None and self.update_at <= now

    def take_update(self) -> list[Line]:
        """What has not been sent yet, which now counts as sent."""
        unsent = self.since(self.announced)
        self.announced, self.update_at, self.pulse_at = self.version, None, None
        self._forget_oldest()
        return unsent

    def take_pulse(self, now: float) -> bool:
        if self.pulse_at is None or self.pulse_at > now:
            return False
        self.pulse_at, self.last_pulse = None, now
        return True

    def since(self, version: int) -> list[Line]:
        return self.lines[self._first_line_of(version + 1) :]

    def sent_since(self, version: int) -> list[Line]:
        """The rest is on its way in the next update."""
        return [line for line in self.since(version) if line[0] <= self.announced]

    def _forget_oldest(self) -> None:
        """A change's payloads go together or not at all."""
        if len(self.lines) > KEPT_PAYLOADS:
            oldest_kept = self.lines[-KEPT_PAYLOADS][0]
            if surplus := self._first_line_of(oldest_kept):
                self.forgotten = max(self.forgotten, self.lines[surplus - 1][0])
                del self.lines[:surplus]

    def _first_line_of(self, version: int) -> int:
        return bisect_left(self.lines, (version,))
