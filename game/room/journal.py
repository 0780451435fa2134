"""A room's version and recent payloads, and when they are due to be sent."""

from msgspec import Raw, Struct, json

from game.payloads import Payload

KEPT_PAYLOADS = 50
GATHER_SECONDS = 0.9
PULSE_SECONDS = 0.25
# In a large room these wait for company, since each update carries the whole roster.
GATHERED = frozenset({"joined", "left", "away", "back", "ready", "chat"})


class Journal(Struct, omit_defaults=True):
    version: int = 0
    entries: list[tuple[int, bytes]] = []  # version and payload, already as JSON
    forgotten: int = 0  # the newest version that has lost payloads
    announced: int = 0  # the version of the last update sent
    history_from: int = 0
    update_at: float | None = None
    pulse_at: float | None = None
    last_pulse: float = 0

    @property
    def due(self) -> float | None:
        return min((at for at in (self.update_at, self.pulse_at) if at is not None), default=None)

    @property
    def current_versions(self) -> range:
        """Changes since the last update are on their way, so a page without them is not behind."""
        return range(self.announced, self.version + 1)

    def record(self, payloads: list[Payload], now: float, *, economise: bool) -> None:
        """Note a change that players can see. Without payloads, it is a vote or a heartbeat."""
        self.version += 1
        self.entries += [(self.version, json.encode(payload)) for payload in payloads]
        if not economise or any(payload.type not in GATHERED for payload in payloads):
            self.update_at = now
        elif payloads:
            self.update_at = self.update_at or now + GATHER_SECONDS
        else:
            self.pulse_at = self.pulse_at or min(self.last_pulse, now) + PULSE_SECONDS

    def take_update(self, now: float) -> list[Raw] | None:
        """The payloads to send now, or None if no update is due."""
        if self.update_at is None or self.update_at > now:
            return None
        payloads = self.since(self.announced)
        self.announced, self.update_at, self.pulse_at = self.version, None, None
        self._forget_oldest()
        return payloads

    def take_pulse(self, now: float) -> bool:
        if self.pulse_at is None or self.pulse_at > now:
            return False
        self.pulse_at, self.last_pulse = None, now
        return True

    def since(self, version: int) -> list[Raw]:
        return [Raw(payload) for at, payload in self.entries if at > version]

    def history(self) -> list[Raw]:
        """What has been sent already. The rest is on its way in the next update."""
        shown = range(self.history_from + 1, self.announced + 1)
        return [Raw(payload) for at, payload in self.entries if at in shown]

    def close_history(self) -> None:
        """Newcomers are no longer shown what has been said so far."""
        self.history_from = self.version

    def _forget_oldest(self) -> None:
        # The newest change stays whole, however many payloads it had.
        old = [at for at, _ in self.entries[:-KEPT_PAYLOADS] if at < self.version]
        if old:
            self.forgotten = old[-1]
            del self.entries[: len(old)]
