"""What lies between a WebSocket library and its socket, on either event loop."""

import errno
import socket
import time
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from game.transport.engines import Send
from game.transport.frames import MessageMeter, text_frame
from game.transport.outbox import SHORTCUT_KEY
from game.transport.wire import LONGEST_MESSAGE

_READ_BYTES = 4096
_READS_BETWEEN_YIELDS = 16


def manage_websockets(app: WSGIApplication, sender: Callable[[Any], Send]) -> WSGIApplication:
    def handle(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_UPGRADE" in environ:
            # Deflate costs 220 KB for each connection, and compresses an update once for each.
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
            raw = environ["eventlet.input"].get_socket()
            managed = ManagedSocket(raw, sender(raw))
            environ["eventlet.input"] = environ[SHORTCUT_KEY] = managed
        return app(environ, start_response)

    return handle


class ManagedSocket:
    """It seems to close when a message grows too long, and it can send without waiting."""

    def __init__(self, raw: socket.socket, send: Send) -> None:
        self._send = send
        self._raw, self._meter = raw, MessageMeter(LONGEST_MESSAGE)
        self._unread = self._unsent = b""
        self._reads = self._senders = 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._raw, name)

    def get_socket(self) -> "ManagedSocket":
        return self

    def recv(self, size: int) -> bytes:
        """Reads ahead, since a frame is asked for in three small pieces."""
        if not self._unread:
            self._reads += 1
            if self._reads % _READS_BETWEEN_YIELDS == 0:
                time.sleep(0)  # a flood of frames that are not commands must not starve others
            self._unread = self._raw.recv(_READ_BYTES)
            if not self._meter.allows(self._unread):
                self._unread = b""
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    def sendall(self, data: bytes) -> None:
        data, self._unsent = self._unsent + data, b""
        self._senders += 1
        try:
            self._raw.sendall(data)
        except OSError as error:
            # However the peer went, this is the one error that both libraries take quietly.
            raise BrokenPipeError(errno.EPIPE, str(error)) from error
        finally:
            self._senders -= 1

    def is_free(self) -> bool:
        return not (self._senders or self._unsent)

    def send_now(self, text: str) -> bool:
        frame = text_frame(text)
        try:
            sent = self._send(frame)
        except OSError:
            sent = 0  # full or broken: the writer task will wait, or find out
        self._unsent = frame[sent:]
        return not self._unsent
