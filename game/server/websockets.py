"""Limits on WebSockets that neither event loop's server has."""

import socket
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_READ_BYTES = 4096
_READS_BETWEEN_YIELDS = 16
_FINAL, _CONTROL, _MASKED = 0x80, 0x08, 0x80
_EXTENDED_LENGTH_BYTES = {126: 2, 127: 8}


def limit_websockets(app: WSGIApplication, longest_message: int) -> WSGIApplication:
    def handle(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_UPGRADE" in environ:
            # Deflate costs 220 KB for each connection, and compresses an update once for each.
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
            raw = environ["eventlet.input"].get_socket()
            environ["eventlet.input"] = MeteredSocket(raw, MessageMeter(longest_message))
        return app(environ, start_response)

    return handle


class MessageMeter:
    """Follows the frames of RFC 6455, because the libraries limit a frame but not a message."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._message_bytes = 0
        self._payload_left = 0
        self._partial_header = b""

    def allows(self, received: bytes) -> bool:
        data, at = self._partial_header + received, self._payload_left
        while at + 2 <= len(data):
            flags, length = data[at], data[at + 1] & ~_MASKED
            length_end = at + 2 + _EXTENDED_LENGTH_BYTES.get(length, 0)
            if length_end > len(data):
                break
            if length in _EXTENDED_LENGTH_BYTES:
                length = int.from_bytes(data[at + 2 : length_end])
            at = length_end + (4 if data[at + 1] & _MASKED else 0) + length
            if not flags & _CONTROL:
                # An empty fragment takes memory too.
                self._message_bytes += max(length, 1)
                if self._message_bytes > self._limit:
                    return False
                if flags & _FINAL:
                    self._message_bytes = 0
            elif length > self._limit:
                return False
        self._partial_header, self._payload_left = data[at:], max(0, at - len(data))
        return True


class MeteredSocket:
    """A socket that seems to close when a message grows too long."""

    def __init__(self, raw: socket.socket, meter: MessageMeter) -> None:
        self._raw, self._meter = raw, meter
        self._unread = b""
        self._reads = 0
        self.sendall = raw.sendall

    def __getattr__(self, name: str) -> Any:
        return getattr(self._raw, name)

    def get_socket(self) -> "MeteredSocket":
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
