"""Updates on their way out."""

import socketio

from game.service.effects import Unseating, split_link


class Broadcaster:
    """The service's way to the sockets of every process."""

    def __init__(self, server: socketio.Server) -> None:
        self._server = server

    def send(self, to: str | list[str], event: str, data: object) -> None:
        """Send to everyone in the room with this code, or to these links."""
        if isinstance(to, str):
            self._server.emit(event, data, to=to)
            return
        here: list[str] = []
        elsewhere: list[str] = []
        for _, sid in map(split_link, to):
            (here if self._server.manager.is_connected(sid, "/") else elsewhere).append(sid)
        # To python-socketio, an empty list means everybody.
        if here:
            self._server.emit(event, data, to=here, ignore_queue=True)
        if elsewhere:
            self._server.emit(event, data, to=elsewhere)

    def subscribe(self, link: str, code: str) -> None:
        _, sid = split_link(link)
        if self._server.manager.is_connected(sid, "/"):
            self._server.enter_room(sid, code)

    def dismiss(self, link: str, code: str, reason: Unseating | None) -> None:
        _, sid = split_link(link)
        self._server.leave_room(sid, code)
        if reason:
            self.send([link], "unseated", {"reason": reason})

    def disconnect_all(self) -> None:
        for connection in list(self._server.eio.sockets.values()):
            connection.close(wait=False, abort=True)

    def sweep(self) -> None:
        """Close the connections that have gone silent."""
        connections = self._server.eio.sockets
        for connection in list(connections.values()):
            if connection.closed:
                connections.pop(connection.sid, None)
            elif connection.last_ping and not connection.check_ping_timeout():
                self._server.sleep(0)  # a whole school may have gone silent together
