"""One client's Engine.IO session, over polling or a WebSocket."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from engineio.exceptions import UnknownPacketError
from engineio.packet import CLOSE, NOOP, PING, PONG, UPGRADE, Packet
from engineio.socket import Socket

from game.transport.codec import MOST_BYTES_WAITING
from game.transport.engines import Engine
from game.transport.handover import TAKE_OVER
from game.transport.waiting import Turnstile
from game.transport.websocket import WebSocket, answer_handshake

# python-socketio's client drops a polling response that has more packets than this.
MOST_PACKETS_A_POLL = 16
_PACKETS_BETWEEN_YIELDS = 8


class Connection(Socket):  # type: ignore[misc]
    """Takes the place of python-engineio's `Socket`, and keeps its way of receiving.

    That one has three tasks for each client (to read, to write and to ping), a queue with no
    bound, and no limit on the polls and upgrades that wait on it. This has one task, and writes
    at once.
    """

    queue: deque[Packet]  # what the next poll will take
    last_ping: float | None
    connected: bool
    upgraded: bool
    closing: bool
    closed: bool

    def __init__(
        self, engine: Engine, arrivals: Turnstile, departures: Turnstile, server: Any, sid: str
    ) -> None:
        super().__init__(server, sid)
        self._engine, self._arrivals, self._departures = engine, arrivals, departures
        self._websocket: WebSocket | None = None  # it carries the session once `upgraded`
        self._latest_poll: Any = None
        self._bytes_queued = 0
        self._packets_in_a_row = 0

    def send(self, packet: Packet) -> None:
        if self._websocket and self.upgraded:
            self._websocket.send(packet.encode())
        elif self._bytes_queued <= MOST_BYTES_WAITING:
            self.queue.append(packet)
            self._bytes_queued += len(packet.encode())
            self._end_poll()
            if self._bytes_queued > MOST_BYTES_WAITING:  # it has stopped polling
                self._engine.spawn(self.close)

    def receive(self, packet: Packet) -> None:
        self._packets_in_a_row += 1
        if self._packets_in_a_row % _PACKETS_BETWEEN_YIELDS == 0:
            self.server.sleep(0)  # a client that never stops sending must not starve the rest
        if not self.closing:
            super().receive(packet)

    def poll(self) -> list[Packet]:
        """A new poll ends the one before it, which a proxy has probably abandoned.

        The wait needs no timeout: a ping ends it, or the closing of a client that is silent.
        """
        self._end_poll()
        self._latest_poll = this_poll = self.server.create_event()
        if not self.queue and not self.closed:
            this_poll.wait()
        if self._latest_poll is not this_poll:
            return [Packet(NOOP)]
        packets = [self.queue.popleft() for _ in range(min(len(self.queue), MOST_PACKETS_A_POLL))]
        if self._bytes_queued <= MOST_BYTES_WAITING:
            self._bytes_queued -= sum(len(packet.encode()) for packet in packets)
        return packets or [Packet(CLOSE if self.closed else NOOP)]

    def close(self, wait: bool = False, abort: bool = True, reason: str | None = None) -> None:
        """Never waits, since a client that has vanished would be waited for for ever."""
        if self.closing:
            return
        self.closing = True
        reason = reason or self.server.reason.SERVER_DISCONNECT
        self.server._trigger_event("disconnect", self.sid, reason, run_async=False)
        if not abort:
            self.send(Packet(CLOSE))
        self.closed = True
        self._end_poll()
        if self._websocket:
            self._websocket.close()

    def schedule_ping(self) -> None:
        if self.last_ping:  # or one is scheduled already
            self.last_ping = None
            self._engine.call_later(self.server.ping_interval, self._send_ping)

    def _send_ping(self) -> None:
        if not self.closing:
            self.last_ping = time.time()
            self.send(Packet(PING))

    def _end_poll(self) -> None:
        if self._latest_poll:
            self._latest_poll.set()

    def _upgrade_websocket(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        if self._websocket or not (handshake := answer_handshake(environ)):
            return self.server._bad_request("Invalid websocket upgrade")
        environ[TAKE_OVER](partial(self._serve_websocket, handshake))
        # python-socketio keeps the environ, which would keep the HTTP server's buffers.
        for key in [key for key, value in environ.items() if not isinstance(value, str)]:
            del environ[key]
        return ()

    def _serve_websocket(self, handshake: bytes, descriptor: int) -> None:
        websocket = WebSocket(self._engine, descriptor, handshake)
        try:
            if not (self._websocket or self.closing):
                self._websocket = websocket
                self._converse(websocket)
        except (ValueError, RecursionError):
            pass  # what it sends is not Engine.IO
        finally:
            websocket.release()
            if self._websocket is websocket:
                self._lose_websocket()

    def _converse(self, websocket: WebSocket) -> None:
        packets = chain.from_iterable(map(self._decode, websocket.batches()))
        if self.connected and not self._stop_polling(websocket, packets):
            return
        self.connected, self.upgraded, self.upgrading = True, True, False
        while self.queue:
            websocket.send(self.queue.popleft().encode())
        for number, packet in enumerate(packets):
            if number == 1:  # the one after Socket.IO's handshake, which is as a rule a `join`
                self._arrivals.wait()
            websocket.hold()  # a command's update and its reply share one write
            with suppress(UnknownPacketError):
                self.receive(packet)
            websocket.flush()

    def _decode(self, messages: list[str | bytes]) -> Iterator[Packet]:
        self._packets_in_a_row = 0  # it has just waited for these
        return (Packet(encoded_packet=message) for message in messages)

    def _stop_polling(self, websocket: WebSocket, packets: Iterator[Packet]) -> bool:
        """The client probes the WebSocket, lets its last poll end, and then moves over."""
        probe = next(packets, None)
        if not probe or (probe.packet_type, probe.data) != (PING, "probe"):
            return False
        self.upgrading = True
        websocket.send(Packet(PONG, "probe").encode())
        self._end_poll()
        upgrade = next(packets, None)
        return upgrade is not None and upgrade.packet_type == UPGRADE

    def _lose_websocket(self) -> None:
        self.upgrading = False
        if self.upgraded:
            self._departures.wait()
            self.close(reason=self.server.reason.TRANSPORT_CLOSE)
            self.server.sockets.pop(self.sid, None)
        self._websocket = None  # if the upgrade failed, it can go on polling
