"""A Socket.IO client that does as little as it can, since it shares the CPU with the server."""

import asyncio
import itertools
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from socket import SHUT_RDWR
from typing import Any

import aiohttp
from msgspec import json

PATIENCE_SECONDS = 30
_DEFLATE_WINDOW_BITS = 15
# Engine.IO's packet type, then Socket.IO's.
_PING, _PONG, _CONNECT, _EVENT, _ACK = "2", "3", "40", "42", "43"


class LoadError(Exception):
    """The server refused something, or dropped a connection."""


FAILURES = (LoadError, TimeoutError, ConnectionError, aiohttp.ClientError)


class Clients:
    """All the connections of one scenario, and all that went wrong for them."""

    def __init__(self) -> None:
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        self.failures: Counter[str] = Counter()
        self.connections: set[Connection] = set()

    async def connect(
        self, url: str, on_event: Callable[["Connection", str], None], namespace: str = ""
    ) -> "Connection":
        address = f"{url}/socket.io/?EIO=4&transport=websocket"
        prefix = f"{namespace}," if namespace else ""
        async with asyncio.timeout(PATIENCE_SECONDS):
            socket = await self.http.ws_connect(address, compress=_DEFLATE_WINDOW_BITS)
            await socket.receive()  # Engine.IO's handshake
            await socket.send_str(_CONNECT + prefix)
            if not str((await socket.receive()).data).startswith(_CONNECT):
                raise LoadError("connection refused")
        return Connection(self, socket, on_event, prefix)

    def note(self, error: Exception) -> None:
        self.failures["no answer" if isinstance(error, TimeoutError) else str(error)] += 1

    async def hang_up(self) -> None:
        await asyncio.gather(*(each.drop() for each in list(self.connections)))


class Connection:
    """Events are handed on as text, so that a room need parse only one copy of each."""

    def __init__(
        self,
        clients: Clients,
        socket: aiohttp.ClientWebSocketResponse,
        on_event: Callable[["Connection", str], None],
        prefix: str,
    ) -> None:
        self.bytes_received = 0
        self._clients, self._socket = clients, socket
        self._on_event, self._prefix = on_event, prefix
        self._ids = itertools.count()
        self._replies: dict[int, asyncio.Future[str | None]] = {}
        self._tasks = [asyncio.create_task(self._read())]
        clients.connections.add(self)

    async def emit(self, *event: object, ack_id: object = "") -> None:
        if self._socket.closed:
            raise LoadError("sent on a dropped connection")
        await self._socket.send_str(f"{_EVENT}{self._prefix}{ack_id}{json.encode(event).decode()}")

    async def ask(self, command: str, /, **fields: object) -> dict[str, Any]:
        """Send a command, and return its reply if that says `ok`."""
        ack_id = next(self._ids)
        answer = self._replies[ack_id] = asyncio.get_running_loop().create_future()
        await self.emit(command, fields, ack_id=ack_id)
        async with asyncio.timeout(PATIENCE_SECONDS):
            text = await answer
        if text is None:
            raise LoadError("sent on a dropped connection")
        reply: dict[str, Any] = json.decode(text)[0]
        if not reply["ok"]:
            raise LoadError(f"{command} refused as {reply['error']}")
        return reply

    def keep_asking(
        self, command: str, fields: Callable[[], dict[str, Any]], *, first: float, every: float
    ) -> None:
        """Repeat a command for as long as the connection lasts."""

        async def repeat() -> None:
            await asyncio.sleep(first)
            while not self._socket.closed:
                try:
                    await self.ask(command, **fields())
                except FAILURES as error:
                    self._clients.note(error)
                await asyncio.sleep(every)

        self._tasks.append(asyncio.create_task(repeat()))

    async def drop(self) -> None:
        """Cut the connection without a goodbye, as a failing network does."""
        self._clients.connections.discard(self)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(OSError):  # the server may have closed it first
            if tcp := self._socket.get_extra_info("socket"):
                tcp.shutdown(SHUT_RDWR)
        await self._socket.close()

    async def _read(self) -> None:
        async for message in self._socket:
            if message.type is not aiohttp.WSMsgType.TEXT:
                break
            text: str = message.data
            self.bytes_received += len(text)
            if text.startswith(_EVENT):
                self._on_event(self, text[len(_EVENT) + len(self._prefix) :])
            elif text.startswith(_ACK):
                body = text.index("[")
                self._answer(int(text[len(_ACK) + len(self._prefix) : body]), text[body:])
            elif text == _PING:
                await self._socket.send_str(_PONG)
        self._clients.failures["connection dropped"] += 1
        for ack_id in list(self._replies):
            self._answer(ack_id, None)

    def _answer(self, ack_id: int, text: str | None) -> None:
        answer = self._replies.pop(ack_id)
        if not answer.done():  # its asker may have given up
            answer.set_result(text)
