"""The queue of packets waiting to go to one client."""

from typing import Any

MOST_BYTES_WAITING = 4 * 1024 * 1024
# python-socketio's client drops a polling response that has more packets than this.
MOST_PACKETS_A_BATCH = 16


class Outbox:
    """Engine.IO's send queue, with a bound: a client that stops reading is cut off."""

    def __init__(self, queue: Any, empty: type[Exception]) -> None:
        self._queue, self._empty = queue, empty
        self._bytes = 0
        self._batch = 0
        self.overflowed = False

    def put(self, packet: Any) -> None:
        if packet is not None:  # None tells the writer to stop
            if self.overflowed:
                return
            self._bytes += _size(packet)
            self.overflowed = self._bytes > MOST_BYTES_WAITING
        self._queue.put(packet)

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        """A batch is one call that waits, then calls that do not, until the queue seems empty."""
        if block:
            self._batch = 0
        elif self._batch == MOST_PACKETS_A_BATCH or not self._queue.qsize():
            raise self._empty
        packet = self._queue.get(block, timeout)
        self._batch += 1
        if packet is not None:
            self._bytes -= _size(packet)
        return packet

    def task_done(self) -> None:
        """Nothing waits for the queue to drain, so there is nothing to count."""

    def join(self) -> None:
        """A client that has vanished would be waited for for ever."""


def _size(packet: Any) -> int:
    return len(packet.data) if isinstance(packet.data, str) else 1
