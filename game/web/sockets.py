"""Socket.IO: events in, updates out. A game room is a Socket.IO room with the same code."""

import logging
from dataclasses import dataclass
from typing import Any

import socketio
from engineio.payload import Payload as PollingPayload
from flask import Flask
from flask_socketio import SocketIO

from game.service.change import Unseating, make_link, split_link
from game.web import wire
from game.web.call import Caller
from game.web.config import LONGEST_SOCKET_MESSAGE, Config
from game.web.dispatch import Dispatcher, Reply
from game.web.managers import IndexedManager, RedisQueue
from game.web.outbox import SHORTCUT_KEY, Outbox

# With the sweep once a second, a silent connection is noticed within 20 s.
PING_INTERVAL_SECONDS = 10
PING_TIMEOUT_SECONDS = 9
_COMMANDS_BETWEEN_YIELDS = 8

_library_log = logging.getLogger("socketio")
_library_log.setLevel(logging.ERROR)  # its warnings are about clients that have just gone


def create_socketio(app: Flask, config: Config) -> SocketIO:
    # By default a polling request with over 16 packets is dropped unanswered. Size is the limit.
    PollingPayload.max_decode_packets = LONGEST_SOCKET_MESSAGE
    extension = SocketIO(
        app,
        async_mode=config.async_mode,
        async_handlers=False,  # one client's commands run in the order sent
        client_manager=RedisQueue(config.redis_url) if config.redis_url else IndexedManager(),
        serializer=wire.Packet,
        cors_allowed_origins=config.allows_origin,
        max_http_buffer_size=LONGEST_SOCKET_MESSAGE,
        ping_interval=PING_INTERVAL_SECONDS,
        ping_timeout=PING_TIMEOUT_SECONDS,
        logger=_library_log,
        engineio_logger=_library_log,
        monitor_clients=False,  # it wakes once for each client; `sweep` does all at once
    )
    engine = extension.server.eio
    new_queue, empty = config.new_queue or engine.create_queue, engine.get_queue_empty_exception()
    engine.create_queue = lambda: Outbox(new_queue(), empty)
    return extension


class Broadcaster:
    """The service's way to the sockets of every process."""

    def __init__(self, server: socketio.Server) -> None:
        self._server = server

    def send(self, code: str, event: str, data: object) -> None:
        self._server.emit(event, data, to=code)

    def admit(self, link: str, code: str) -> None:
        _, sid = split_link(link)
        if self._server.manager.is_connected(sid, "/"):
            self._server.enter_room(sid, code)

    def dismiss(self, link: str, code: str, reason: Unseating | None) -> None:
        _, sid = split_link(link)
        self._server.leave_room(sid, code)
        if reason:
            self._server.emit("unseated", {"reason": reason}, to=sid)

    def disconnect_all(self) -> None:
        for connection in list(self._server.eio.sockets.values()):
            connection.close(wait=False, abort=True)

    def sweep(self) -> None:
        """Close the connections that have gone silent or stopped reading."""
        connections = self._server.eio.sockets
        for connection in list(connections.values()):
            if connection.closed:
                connections.pop(connection.sid, None)
            elif connection.queue.overflowed:
                connection.close(wait=False, abort=True)
            elif not connection.closing:
                connection.check_ping_timeout()


@dataclass(slots=True)
class _Session:
    address: str
    link: str
    code: str | None = None
    commands: int = 0


class Handlers:
    """They sit on the python-socketio server, which spares each event a Flask request context."""

    def __init__(self, server: socketio.Server, dispatcher: Dispatcher, max_sockets: int) -> None:
        self._server, self._dispatcher, self._max_sockets = server, dispatcher, max_sockets
        self._sessions: dict[str, _Session] = {}
        server.on("connect", self._connect)
        server.on("disconnect", self._disconnect)
        server.on(wire.COMMAND_EVENT, self._command)

    def _connect(self, sid: str, environ: dict[str, Any], auth: object = None) -> None:
        if len(self._sessions) >= self._max_sockets:
            message = "This server is full. Try again later."
            raise socketio.exceptions.ConnectionRefusedError(message, {"error": "unavailable"})
        engine_id = self._server.manager.eio_sid_from_sid(sid, "/")
        connection = self._server.eio.sockets.get(engine_id)
        if connection and connection.upgraded:
            connection.queue.shortcut = environ.get(SHORTCUT_KEY)
        link = make_link(self._dispatcher.rooms.node, sid)
        self._sessions[sid] = _Session(environ.get("REMOTE_ADDR", ""), link)

    def _disconnect(self, sid: str, reason: str) -> None:
        session = self._sessions.pop(sid, None)
        if session and session.code:
            self._dispatcher.rooms.release(session.code, session.link)

    def _command(self, sid: str, name: object, data: object = None, *extra: object) -> Reply:
        session = self._sessions[sid]
        session.commands += 1
        if session.commands % _COMMANDS_BETWEEN_YIELDS == 0:
            self._server.sleep(0)  # a client that never stops sending must not starve the rest
        caller = Caller(session.address, session.link, session.code, session.link)
        reply = self._dispatcher.handle(caller, name, wire.UNREADABLE if extra else data)
        if reply["ok"] and "code" in reply:
            self._move(sid, session, reply["code"])
        elif reply["ok"] and name == "leave":
            session.code = None
        elif reply.get("error") == "no_such_room" and name not in ("join", "watch"):
            reply = caller.no_seat().reply()  # its room has been deleted
        return reply

    def _move(self, sid: str, session: _Session, code: str) -> None:
        rooms = self._dispatcher.rooms
        previous, session.code = session.code, code
        if previous and previous != code:
            self._server.leave_room(sid, previous)
            rooms.release(previous, session.link)
        if sid not in self._sessions:  # it disconnected while the store was being written
            rooms.release(code, session.link)
