"""Blocking clients for the three transports, plain enough to send what no library would."""

import json
import socket
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import quote

import websocket

from bench.processes import HOST

Json = dict[str, Any]
Command = tuple[str, str]  # a name, and its data as text, which need not be JSON
OnUpdate = Callable[[Json], None]

CONNECTION_LOST = (OSError, HTTPException, websocket.WebSocketException)
_PATIENCE_SECONDS = 30
_ENGINE_PATH = "/socket.io/?EIO=4&transport="
_LONGEST_POST = 60_000


class Client(ABC):
    code = token = client_id = ""

    @abstractmethod
    def exchange(self, commands: Sequence[Command]) -> list[Json]:
        """Send commands, and wait for a reply to each."""

    @abstractmethod
    def close(self) -> None:
        """Vanish, without a goodbye."""

    def do(self, name: str, /, **fields: object) -> Json:
        """Send a command that has to be accepted."""
        self.code = str(fields.get("code", self.code))
        (reply,) = self.exchange([(name, json.dumps(fields))])
        if not reply["ok"]:
            raise RuntimeError(f"{name} was refused: {reply}")
        if "token" in reply:
            self.code, self.token = reply["code"], reply["token"]
            self.client_id = reply["client_id"]
        return reply


class Http(Client):
    def __init__(self, port: int, on_update: OnUpdate = lambda update: None) -> None:
        self._connection = HTTPConnection(HOST, port, timeout=_PATIENCE_SECONDS)
        self._on_update = on_update

    def request(self, path: str, body: str | bytes | None = None) -> str:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        data = body.encode() if isinstance(body, str) else body
        self._connection.request("GET" if body is None else "POST", path, data, headers)
        return self._connection.getresponse().read().decode()

    def exchange(self, commands: Sequence[Command]) -> list[Json]:
        replies = []
        for name, data in commands:
            path = "" if name == "create" else f"/{self.code}/{quote(name, errors='replace')}"
            replies.append(reply := json.loads(self.request(f"/api/rooms{path}", data)))
            if "state" in reply:
                self._on_update({"state": reply["state"]})
        return replies

    def close(self) -> None:
        self._connection.close()


class SocketIO(Client):
    """Socket.IO's packets, over whichever transport a subclass supplies."""

    def __init__(self, on_update: OnUpdate) -> None:
        self._on_update = on_update
        self._replies: dict[int, Json] = {}
        self._write(["40"])
        self._listen()

    @abstractmethod
    def _write(self, packets: list[str]) -> None: ...

    @abstractmethod
    def _read(self) -> list[str]: ...

    def exchange(self, commands: Sequence[Command]) -> list[Json]:
        self._write([f"42{at}[{json.dumps(c[0])},{c[1]}]" for at, c in enumerate(commands)])
        while len(self._replies) < len(commands):
            self._listen()
        return [self._replies.pop(at) for at in range(len(commands))]

    def drain(self) -> None:
        """Take in all that a server sent before it died."""
        with suppress(*CONNECTION_LOST):
            while True:
                self._listen()

    def _listen(self) -> None:
        for packet in self._read():
            kind, bracket, rest = packet.partition("[")
            if packet == "1" or not packet[:1].isdigit():  # or a poll was refused
                raise ConnectionError("the server closed the connection")
            if packet == "2":
                self._write(["3"])
            elif kind.startswith("43"):
                (self._replies[int(kind[2:])],) = json.loads(bracket + rest)
            elif kind == "42" and rest.startswith('"update"'):
                self._on_update(json.loads(bracket + rest)[1])


class WebSocket(SocketIO):
    def __init__(self, port: int, on_update: OnUpdate = lambda update: None) -> None:
        self._raw = socket.create_connection((HOST, port), _PATIENCE_SECONDS)
        self._raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket = websocket.create_connection(
            f"ws://{HOST}:{port}{_ENGINE_PATH}websocket",
            _PATIENCE_SECONDS,
            socket=self._raw,
            skip_utf8_validation=True,
        )
        self._read()
        super().__init__(on_update)

    def close(self) -> None:
        self._raw.close()

    def _write(self, packets: list[str]) -> None:
        for packet in packets:
            self._socket.send(packet)

    def _read(self) -> list[str]:
        return [str(self._socket.recv())]


class Polling(SocketIO):
    def __init__(self, port: int, on_update: OnUpdate = lambda update: None) -> None:
        self._http = Http(port)
        opened = json.loads(self._http.request(f"{_ENGINE_PATH}polling")[1:])
        self._path = f"{_ENGINE_PATH}polling&sid={opened['sid']}"
        super().__init__(on_update)

    def close(self) -> None:
        self._http.close()

    def _write(self, packets: list[str]) -> None:
        body = "\x1e".join(packets)
        if len(packets) > 1 and len(body.encode()) > _LONGEST_POST:
            self._write(packets[: len(packets) // 2])
            self._write(packets[len(packets) // 2 :])
        else:
            self._http.request(self._path, body)

    def _read(self) -> list[str]:
        return self._http.request(self._path).split("\x1e")
