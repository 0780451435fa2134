"""Socket.IO events, turned into commands. A game room is a Socket.IO room with the same code."""

from dataclasses import dataclass
from typing import Any

import socketio

from game.allowances import network_of
from game.service.commands.sender import Caller
from game.service.dispatch import Dispatcher
from game.service.effects import make_link
from game.transport import codec
from game.web.sign_ins import device_in


@dataclass(slots=True)
class _Session:
    address: str
    link: str
    device: str | None
    code: str | None = None
    last_seat: str = ""


class Handlers:
    """They sit on the python-socketio server, which spares each event a Flask request context."""

    def __init__(self, server: socketio.Server, dispatcher: Dispatcher, max_sockets: int) -> None:
        self._server, self._dispatcher, self._max_sockets = server, dispatcher, max_sockets
        self._sessions: dict[str, _Session] = {}
        server.on("connect", self._connect)
        server.on("disconnect", self._disconnect)
        server.on(codec.COMMAND_EVENT, self._command)

    def _connect(self, sid: str, environ: dict[str, Any], auth: object = None) -> None:
        if len(self._sessions) >= self._max_sockets:
            message = "This server is full. Try again later."
            raise socketio.exceptions.ConnectionRefusedError(message, {"error": "unavailable"})
        link = make_link(self._dispatcher.rooms.node, sid)
        address = network_of(environ.get("REMOTE_ADDR", ""))
        self._sessions[sid] = _Session(address, link, device_in(environ))

    def _disconnect(self, sid: str, reason: str) -> None:
        session = self._sessions.pop(sid, None)
        if session and session.code:
            self._dispatcher.rooms.release(session.code, session.link)

    def _command(
        self, sid: str, name: object, data: object = None, *extra: object
    ) -> dict[str, Any]:
        session = self._sessions[sid]
        caller = Caller(
            session.address,
            session.link,
            session.code,
            session.link,
            device=session.device,
            last_seat=session.last_seat,
        )
        effects = self._dispatcher.handle(caller, name, codec.UNREADABLE if extra else data)
        if effects.entered:
            session.last_seat = effects.reply.get("client_id", session.last_seat)
            self._move(sid, session, effects.entered)
        elif effects.has_left:
            session.code = None
        return effects.reply

    def _move(self, sid: str, session: _Session, code: str) -> None:
        rooms = self._dispatcher.rooms
        previous, session.code = session.code, code
        if previous and previous != code:
            self._server.leave_room(sid, previous)
            rooms.release(previous, session.link)
        if sid not in self._sessions:  # it disconnected while the store was being written
            rooms.release(code, session.link)
