"""How commands and updates are written on the wire."""

import json
from typing import Any

import msgspec
from socketio import packet

# Stands for data that is not JSON. It is no object, so every command refuses it as `invalid`.
UNREADABLE = "unreadable"
COMMAND_EVENT = "command"
LONGEST_MESSAGE = 64 * 1024  # from a client
MOST_BYTES_WAITING = 4 * 1024 * 1024  # for a client, before it is cut off
_FROM_CLIENTS = (packet.CONNECT, packet.DISCONNECT, packet.EVENT, packet.BINARY_EVENT)

encode = msgspec.json.Encoder().encode


def decode(text: str | bytes) -> Any:
    try:
        # The standard library's reader accepts half an emoji, which `tidy` then drops.
        return json.loads(text)
    except (ValueError, RecursionError):
        return UNREADABLE


class Json:
    """The `json` module's two functions, as python-socketio calls them."""

    @staticmethod
    def dumps(value: object, **options: object) -> str:
        return encode(value).decode()

    loads = staticmethod(decode)


class Packet(packet.Packet):  # type: ignore[misc]
    json = Json
    # Nothing sent is binary, so each update is spared a search through it for bytes.
    uses_binary_events = False
    packet_type: int | None
    data: object

    def decode(self, encoded_packet: str) -> int:
        """Turn every event into one named `command`, with the name as its first argument.

        An event with an odd name then still gets its reply, and one called `disconnect` cannot
        pass for the real thing.
        """
        try:
            attachments: int = super().decode(encoded_packet)
        except ValueError:
            attachments, self.packet_type = 0, None
        if self.packet_type not in _FROM_CLIENTS:
            # There is nothing to answer. A stray acknowledgement is dropped without a traceback.
            self.packet_type, self.id = packet.ACK, None
        if self.packet_type in (packet.EVENT, packet.BINARY_EVENT):
            sent = self.data if isinstance(self.data, list) else []
            self.data = [COMMAND_EVENT, *(sent or [None])]
        return attachments
