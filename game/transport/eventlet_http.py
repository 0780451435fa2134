"""eventlet's HTTP server, for one connection at a time and without its accept loop."""

import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication

from eventlet import wsgi

from game.transport.handover import TAKE_OVER, Callback, Idling


class HttpServer(wsgi.Server):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, app: WSGIApplication, idling: Idling) -> None:
        quiet = logging.getLogger("eventlet.wsgi")
        quiet.setLevel(logging.ERROR)
        super().__init__(
            listener,
            listener.getsockname(),
            app,
            environ={"wsgi.input_terminated": True},  # or a chunked body reads as empty
            max_http_version=wsgi.DEFAULT_MAX_HTTP_VERSION,
            debug=False,  # or tracebacks go to clients
            log=quiet,
            log_output=False,
        )
        self.idling = idling

    def serve(self, connection: socket.socket, address: Any) -> Callback | None:
        self.socket_timeout = connection.gettimeout()  # it sets this again after each request
        with suppress(OSError):  # the client has gone, or has stalled
            handler = _Handler([address, connection, wsgi.STATE_IDLE], self)
            return handler.successor
        return None


class _Handler(wsgi.HttpProtocol):  # type: ignore[misc]
    """Making one serves the connection."""

    successor: Callback | None = None

    def _read_request_line(self) -> Any:
        with self.server.idling():
            return super()._read_request_line()

    def get_environ(self) -> dict[str, Any]:
        return {**super().get_environ(), TAKE_OVER: self._take_over}

    def finish(self) -> None:
        self.environ = None  # it refers back to the handler, which only a collection would free
        super().finish()

    def _take_over(self, successor: Callable[[int], None]) -> None:
        wsgi.WSGI_LOCAL.already_handled = True  # so it writes no response, and reads no more
        self.successor = partial(successor, self.connection.detach())
