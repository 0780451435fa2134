"""A seat in a live room, kept through dropped connections and restarts of the server."""

import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any
from urllib.parse import urlencode, urlsplit

import requests
import socketio

from game.room.names import LONGEST_NAME

_REPLY_SECONDS = 20
_PATIENCE_SECONDS = 600  # for a server that has gone
_LONGEST_RETRY_SECONDS = 4
_COMMAND_GAP_SECONDS = 0.025  # under the server's usual rate limit
_MOST_NAMESAKES = 200
PASSING_ERRORS = ("rate_limited", "unavailable", "internal")
_UNSEATED = {
    "kicked": "The host has removed this bot.",
    "deleted": "The room has closed.",
    "replaced": "Another connection has taken this seat.",
}

Reply = dict[str, Any]


class RoomError(Exception):
    """There is no way to play on."""


class DroppedError(Exception):
    """The connection has gone, and `return_to_seat` may bring it back."""


class Connection:
    """All that arrives goes through one queue, so only the caller's thread changes anything."""

    def __init__(self, url: str, code: str, hear: Callable[[Reply], None]) -> None:
        self._url = (url if "://" in url else f"http://{url}").rstrip("/")
        self._code, self._hear = code, hear
        self._socket: socketio.Client | None = None
        self._inbox = SimpleQueue[tuple[str, Any]]()
        self._token: str | None = None
        self._sent_at = 0.0
        self.name = self.client_id = ""
        self.state: dict[str, Any] = {}

    def download_words(self) -> str:
        try:
            response = requests.get(f"{self._url}/api/dictionary.txt", timeout=_REPLY_SECONDS)
            response.raise_for_status()
        except (requests.RequestException, ValueError) as error:
            raise self._unreachable() from error
        return response.text

    def take_seat(self, name: str) -> None:
        """A class may be full of files called bot.py, so a name that is taken gets a number."""
        try:
            self._connect()
            for number in range(1, _MOST_NAMESAKES + 1):
                suffix = f" {number}" if number > 1 else ""
                self.name = name[: LONGEST_NAME - len(suffix)] + suffix
                reply = self._join(name=self.name)
                if reply.get("error") != "name_taken":
                    break
        except DroppedError as error:
            raise self._unreachable() from error
        if not reply["ok"]:
            raise RoomError(reply["message"])

    def return_to_seat(self) -> None:
        give_up_at, pause = time.monotonic() + _PATIENCE_SECONDS, 0.25
        while time.monotonic() < give_up_at:
            time.sleep(pause)
            pause = min(pause * 2, _LONGEST_RETRY_SECONDS)
            with suppress(DroppedError):
                self._connect()
                reply = self._join(token=self._token)
                if reply.get("error") == "bad_token":  # the seat was cleared away meanwhile
                    reply = self._join(name=self.name)
                if reply["ok"]:
                    return
                if reply["error"] not in PASSING_ERRORS:
                    raise RoomError(reply["message"])
        raise self._unreachable()

    def send(self, command: str, fields: Reply | None = None, *, seconds: float = 0) -> Reply:
        assert self._socket
        time.sleep(max(0, self._sent_at + _COMMAND_GAP_SECONDS - time.monotonic()))
        inbox, self._sent_at = self._inbox, time.monotonic()
        try:
            self._socket.emit(command, fields or {}, callback=lambda to: inbox.put((command, to)))
        except socketio.exceptions.SocketIOError as error:
            raise DroppedError from error
        give_up_at = time.monotonic() + (seconds or _REPLY_SECONDS)
        while event := self._receive(give_up_at - time.monotonic()):
            if event[0] == command:
                reply: Reply = event[1]
                self.state = reply.get("state", self.state)
                return reply
        raise DroppedError

    def listen(self, seconds: float) -> bool:
        """Wait for news, and take in all that there is. False if there was none."""
        heard = self._receive(seconds) is not None
        while self._receive(0):
            pass
        return heard

    def close(self) -> None:
        """Give up the seat, so that nobody waits for it."""
        if self._token and self._socket and self._socket.connected:
            with suppress(DroppedError, RoomError):
                self.send("leave", seconds=2)
        self._hang_up()

    def _connect(self) -> None:
        self._hang_up()
        inbox = self._inbox = SimpleQueue()
        socket = self._socket = socketio.Client(reconnection=False, handle_sigint=False)
        for event in ("update", "unseated", "disconnect"):
            socket.on(event, lambda data=None, event=event: inbox.put((event, data)))
        try:
            socket.connect(
                f"{self._url}?{urlencode({'room': self._code})}",  # a cluster routes by room
                socketio_path=f"{urlsplit(self._url).path}/socket.io",
                wait_timeout=_REPLY_SECONDS,
            )
        except socketio.exceptions.ConnectionError as error:
            raise DroppedError from error

    def _hang_up(self) -> None:
        if self._socket:
            self._socket.eio.disconnect(abort=True)

    def _join(self, **identity: str | None) -> Reply:
        reply = self.send("join", {"code": self._code, "autoload": True, **identity})
        if reply["ok"]:
            self._token, self.client_id = reply["token"], reply["client_id"]
        return reply

    def _receive(self, seconds: float) -> tuple[str, Any] | None:
        try:
            event, data = self._inbox.get(timeout=max(0, seconds))
        except Empty:
            return None
        if event == "disconnect":
            raise DroppedError
        if event == "unseated":
            self._token = None
            raise RoomError(_UNSEATED.get(data["reason"], "The seat has gone."))
        if event == "update":
            if data["state"]["version"] >= self.state.get("version", 0):  # they can overtake
                self.state = data["state"]
            for payload in data["payloads"]:
                self._hear(payload)
        return event, data

    def _unreachable(self) -> RoomError:
        return RoomError(f"No Wordroom answers at {self._url}. Is --url right?")
