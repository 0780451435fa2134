"""gevent's HTTP server, for one connection at a time and without its accept loop."""

import socket
from collections.abc import Callable
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication

from gevent import pywsgi

from game.transport.handover import TAKE_OVER, Callback, Idling


class HttpServer(pywsgi.WSGIServer):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, app: WSGIApplication, idling: Idling) -> None:
        # Without a name, it asks the network's DNS for one.
        super().__init__(listener, app, environ={"SERVER_NAME": "wordroom"}, log=None)
        self.update_environ()
        self.idling = idling

    def serve(self, connection: socket.socket, address: Any) -> Callback | None:
        handler = _Handler(connection, address, self)
        handler.handle()
        successor = handler.successor
        handler.__dict__.clear()  # its parts refer back to it, which only a collection would free
        return successor


class _Handler(pywsgi.WSGIHandler):  # type: ignore[misc]
    successor: Callback | None = None

    def read_requestline(self) -> Any:
        with self.server.idling():
            return super().read_requestline()

    def get_environ(self) -> dict[str, Any]:
        return {**super().get_environ(), TAKE_OVER: self._take_over}

    def process_result(self) -> None:
        if not self.successor:
            super().process_result()

    def _take_over(self, successor: Callable[[int], None]) -> None:
        self.close_connection = True
        self.successor = partial(successor, self.socket.detach())
