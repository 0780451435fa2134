"""The Socket.IO server, with this package's parts in place of the libraries' own."""

import logging
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import engineio.socket
from engineio.payload import Payload as PollingPayload
from flask import Flask
from flask_socketio import SocketIO

from game.transport import codec
from game.transport.connection import Connection
from game.transport.engines import Engine
from game.transport.managers import IndexedManager
from game.transport.waiting import Turnstile

# With the sweep once a second, a silent connection is noticed within 20 s.
PING_INTERVAL_SECONDS = 10
PING_TIMEOUT_SECONDS = 9

_library_log = logging.getLogger("socketio")
_library_log.setLevel(logging.ERROR)  # its warnings are about clients that have just gone


def create_socketio(
    app: Flask,
    engine: Engine | None,
    redis_url: str | None,
    allows_origin: Callable[[str | None, dict[str, Any]], bool],
) -> SocketIO:
    # By default a polling request with over 16 packets is dropped unanswered. Size is the limit.
    PollingPayload.max_decode_packets = codec.LONGEST_MESSAGE
    extension = SocketIO(
        app,
        async_mode=engine.name if engine else "threading",
        async_handlers=False,  # one client's commands run in the order sent
        client_manager=_client_manager(redis_url),
        serializer=codec.Packet,
        cors_allowed_origins=allows_origin,
        max_http_buffer_size=codec.LONGEST_MESSAGE,
        ping_interval=PING_INTERVAL_SECONDS,
        ping_timeout=PING_TIMEOUT_SECONDS,
        logger=_library_log,
        engineio_logger=_library_log,
        monitor_clients=False,  # it wakes once for each client; `sweep` does all at once
    )
    if engine:  # test clients have no connections
        # Arrivals go faster, so that whoever is soon back need never be shown as away.
        arrivals, departures = Turnstile(engine), Turnstile(engine, fewest_a_round=1)
        engineio.socket.Socket = partial(Connection, engine, arrivals, departures)
        extension.server.eio.create_queue = deque
        extension.server.eio.sleep = engine.sleep
    return extension


def _client_manager(redis_url: str | None) -> IndexedManager:
    if not redis_url:
        return IndexedManager()
    from game.transport.redis_queue import RedisQueue  # most servers never need Redis

    return RedisQueue(redis_url)
