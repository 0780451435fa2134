"""One WebSocket, on either engine. The `websockets` library knows the protocol; this does the I/O.

The ones that Engine.IO would use limit a frame but not a message, unmask byte by byte or need a
further task, and frame an update again for each socket.
"""

from _socket import socket  # the one that no engine has patched, so it never waits
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from wsgiref.types import WSGIEnvironment

from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import OPEN, SERVER, Protocol
from websockets.utils import accept_key

from game.transport.codec import LONGEST_MESSAGE, MOST_BYTES_WAITING
from game.transport.engines import Engine
from game.transport.handover import Callback
from game.transport.waiting import ReadWaiter

_READ_BYTES = 4096  # in one round of the loop, so that a flood starves nobody


def answer_handshake(environ: WSGIEnvironment) -> bytes | None:
    """The response to a request for a WebSocket, unless it is malformed.

    Deflate is declined: it costs 220 KB for each connection, and compresses an update for each.
    """
    key = environ.get("HTTP_SEC_WEBSOCKET_KEY")
    if not key or environ.get("HTTP_SEC_WEBSOCKET_VERSION") != "13":
        return None
    return (
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Accept: {accept_key(key)}\r\n\r\n"
    ).encode()


class WebSocket:
    """Sending never waits. A client that stops reading is cut off."""

    def __init__(self, engine: Engine, descriptor: int, handshake: bytes) -> None:
        self._engine, self._socket = engine, socket(fileno=descriptor)
        self._socket.setblocking(False)
        self._readable = ReadWaiter(engine, descriptor)
        self._protocol = Protocol(SERVER, max_size=LONGEST_MESSAGE)
        self._message, self._message_is_text = bytearray(), True
        self._unsent = bytearray(handshake)
        self._holding = True
        self._stop_flushing: Callback | None = None
        self._closing = False

    def batches(self) -> Iterator[list[str | bytes]]:
        """The messages of each read, until the WebSocket closes."""
        self.flush()
        while not self._closing and self._protocol.state is OPEN:
            self._readable.wait()
            try:
                messages = self._read()
            except BlockingIOError:
                continue
            except (OSError, EOFError, UnicodeDecodeError):
                return
            yield messages

    def send(self, text: str) -> None:
        self._write(_text_frame(text))

    def hold(self) -> None:
        """Keep what is sent until `flush`, so that it shares one write."""
        self._holding = True

    def flush(self) -> None:
        self._holding = False
        self._send_unsent()

    def close(self) -> None:
        """End `batches`. Any task may call this."""
        if not self._closing:
            self._closing = True
            self._readable.interrupt()

    def release(self) -> None:
        """Say goodbye, if that needs no waiting, and free the descriptor."""
        if self._protocol.state is OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
        with suppress(OSError):
            self._socket.send(b"".join([self._unsent, *self._protocol.data_to_send()]))
        self._closing = True
        self._unsent.clear()
        self._watch_for_room()
        self._readable.stop()
        self._socket.close()
        self._protocol.parser.close()  # it refers back to the protocol, and would await collection

    def _read(self) -> list[str | bytes]:
        if not (data := self._socket.recv(_READ_BYTES)):
            raise EOFError
        self._protocol.receive_data(data)
        if self._protocol.state is OPEN:
            for pong in self._protocol.data_to_send():
                self._write(pong)
        messages: list[str | bytes] = []
        for frame in self._protocol.events_received():
            if not isinstance(frame, Frame) or frame.opcode not in DATA_OPCODES:
                continue
            if frame.opcode is not Opcode.CONT:
                self._message_is_text = frame.opcode is Opcode.TEXT
            self._message += frame.data
            if frame.fin:
                whole, self._message = self._message, bytearray()
                messages.append(whole.decode() if self._message_is_text else bytes(whole))
        return messages

    def _write(self, frame: bytes) -> None:
        if self._closing:
            return
        if self._holding or self._unsent:
            self._unsent += frame
            if len(self._unsent) > MOST_BYTES_WAITING:
                self.close()
        elif (sent := self._try_to_send(frame)) < len(frame):
            self._unsent += frame[sent:]
            self._watch_for_room()

    def _send_unsent(self) -> None:
        if self._unsent:
            del self._unsent[: self._try_to_send(self._unsent)]
            self._watch_for_room()

    def _try_to_send(self, data: bytes | bytearray) -> int:
        try:
            return self._socket.send(data)
        except BlockingIOError:
            return 0
        except OSError:  # however the client went, there is nobody to keep this for
            self.close()
            return len(data)

    def _watch_for_room(self) -> None:
        """Have the loop send the rest as the client takes it, for as long as there is any."""
        if self._unsent and not self._stop_flushing:
            descriptor = self._socket.fileno()
            self._stop_flushing = self._engine.watch(descriptor, self._send_unsent, writing=True)
        elif self._stop_flushing and not self._unsent:
            self._stop_flushing()
            self._stop_flushing = None


@lru_cache(maxsize=1)  # an update goes to each of a room's sockets in turn
def _text_frame(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
