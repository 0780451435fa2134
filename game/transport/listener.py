"""Accepting connections, in place of the engines' own loops.

Theirs take all who are waiting before anyone else is served, and let idle connections keep
newcomers out. eventlet's also ends for good at the first `accept()` that fails.
"""

import errno
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any
from wsgiref.types import WSGIApplication

from greenlet import getcurrent, greenlet  # type: ignore[import-untyped]

from game.transport.engines import Engine
from game.transport.waiting import Turnstile, allowance

IDLE_SECONDS = 30  # longer than a long poll
# When the server is full. A request that is already on its way has this long to arrive.
IDLE_SECONDS_WHEN_FULL = 1
_RETRY_SECONDS = 0.02
_CLOSED_AT_ONCE = 32


class Listener:
    """Serves at most `capacity` connections, each in a task of its own."""

    def __init__(
        self, engine: Engine, listening: socket.socket, app: WSGIApplication, capacity: int
    ) -> None:
        self._engine, self._listening, self._capacity = engine, listening, capacity
        self._serve_http = engine.http_server(listening, app, self._idling)
        self._open = 0
        self._idle_since: dict[greenlet, float] = {}  # the longest idle comes first

    def accept_for_ever(self) -> None:
        turnstile, round_seconds = Turnstile(self._engine), 0.0
        while True:
            for _ in range(allowance(round_seconds)):
                self._accept()
            round_began = time.thread_time()
            turnstile.wait()
            round_seconds = time.thread_time() - round_began

    def _accept(self) -> None:
        try:
            connection, address = self._listening.accept()
        except OSError:  # the client gave up first, or the machine is short of something
            time.sleep(_RETRY_SECONDS)
            return
        while self._open >= self._capacity:
            self._engine.call_later(0, self._close_idle_connections)
            time.sleep(_RETRY_SECONDS)
        self._open += 1
        self._engine.spawn(self._serve, connection, address)

    def _serve(self, connection: socket.socket, address: Any) -> None:
        try:
            with closing(connection):
                connection.settimeout(IDLE_SECONDS)
                successor = self._serve_http(connection, address)
            if successor:
                successor()
        finally:
            self._open -= 1

    @contextmanager
    def _idling(self) -> Iterator[None]:
        task = getcurrent()
        self._idle_since[task] = time.monotonic()
        try:
            yield
        finally:
            del self._idle_since[task]

    def _close_idle_connections(self) -> None:
        """A browser keeps up to six, and opens another if it needs one."""
        long_ago = time.monotonic() - IDLE_SECONDS_WHEN_FULL
        for task, since in list(islice(self._idle_since.items(), _CLOSED_AT_ONCE)):
            if since < long_ago:
                task.throw(ConnectionResetError(errno.ECONNRESET, "its place is needed"))
