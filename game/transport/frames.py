"""The little of RFC 6455's framing that the launcher needs to know."""

import struct
from functools import lru_cache

_FINAL, _CONTROL, _TEXT, _MASKED = 0x80, 0x08, 0x01, 0x80
_EXTENDED_LENGTH_BYTES = {126: 2, 127: 8}


@lru_cache(maxsize=1)  # an update goes to each of a room's sockets in turn
def text_frame(text: str) -> bytes:
    data = text.encode()
    if len(data) < 126:
        return struct.pack("!BB", _FINAL | _TEXT, len(data)) + data
    if len(data) < 2**16:
        return struct.pack("!BBH", _FINAL | _TEXT, 126, len(data)) + data
    return struct.pack("!BBQ", _FINAL | _TEXT, 127, len(data)) + data


class MessageMeter:
    """Follows the frames as they arrive, because the libraries limit a frame but not a message."""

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
