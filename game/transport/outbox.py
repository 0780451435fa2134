"""The queue of packets waiting to go to one client."""

from typing import Any, Protocol

from engineio.packet import NOOP, Packet

MOST_BYTES_WAITING = 4 * 1024 * 1024
# python-socketio's client drops a polling response that has more packets than this.
MOST_PACKETS_A_BATCH = 16
SHORTCUT_KEY = "wordroom.shortcut"


class Shortcut(Protocol):
    """A WebSocket that can be written to without waiting. The launcher puts it in the environ."""

    def is_free(self) -> bool: ...

    def send_now(self, text: str) -> bool:
        """False if some is left over, which goes ahead of whatever is sent next."""


class Outbox:
    """Engine.IO's send queue, with a bound and a shortcut.

    A client that stops reading is cut off. One that keeps up is written to at once, which costs
    half as much as waking its writer task.
    """

    def __init__(self, queue: Any, empty: type[Exception]) -> None:
        self._queue, self._empty = queue, empty
        self._bytes = 0
        self._batch = 0
        self._writer_is_idle = False
        self.shortcut: Shortcut | None = None
        self.overflowed = False

    def put(self, packet: Packet | None) -> None:
        if packet is not None:  # None tells the writer to stop
            if self._writer_is_idle and self.shortcut and self.shortcut.is_free():
                if self.shortcut.send_now(packet.encode()):
                    return
                packet = Packet(NOOP)  # so that the writer sends the rest
            if self.overflowed:
                return
            self._bytes += _size(packet)
            self.overflowed = self._bytes > MOST_BYTES_WAITING
        self._writer_is_idle = False
        self._queue.put(packet)

    def get(self, block: bool = True, timeout: float | None = None) -> Packet | None:
        """A batch is one call that waits, then calls that do not, until the queue seems empty.

        The wait has no timeout, since pings take the shortcut too. Closing is what ends it.
        """
        if block:
            self._batch, self._writer_is_idle = 0, not self._queue.qsize()
        elif self._batch == MOST_PACKETS_A_BATCH or not self._queue.qsize():
            raise self._empty
        packet = self._queue.get()
        self._batch += 1
        if packet is not None:
            self._bytes -= _size(packet)
        return packet

    def task_done(self) -> None:
        """Nothing waits for the queue to drain, so there is nothing to count."""

    def join(self) -> None:
        """A client that has vanished would be waited for for ever."""


def _size(packet: Packet) -> int:
    return len(packet.data) if isinstance(packet.data, str) else 1
