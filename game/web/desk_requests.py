"""What the desk's routes share: the desks, whose key a request bears, and its fields."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from flask import Response, current_app

from game.desk.desk_store import DeskStore, NoDeskError, OpenDesk
from game.desk.housekeeper import Housekeeper
from game.phrases import phrase
from game.refusals import RefusalError
from game.room.desk_link import OpenRooms
from game.service.commands.fields import read_fields
from game.transport import codec
from game.web.bodies import json_body, respond
from game.web.running import http_caller, running
from game.web.worker import Worker

Value = TypeVar("Value")


class Places:
    """How many requests of one kind may be under way, in all and for each asker."""

    def __init__(self, in_all: int, each: int) -> None:
        self._in_all, self._each = in_all, each
        self._askers: list[str] = []

    @contextmanager
    def taken_by(self, asker: str) -> Iterator[None]:
        if len(self._askers) >= self._in_all or self._askers.count(asker) >= self._each:
            why = phrase("The server is busy with desks. Try again shortly.")
            raise RefusalError("rate_limited", why)
        self._askers.append(asker)
        try:
            yield
        finally:
            self._askers.remove(asker)


class Lane:
    """Work on whole classes, which are in memory one at a time, in a thread that no room needs."""

    def __init__(self, worker: Worker) -> None:
        self.offload = worker.run
        self._waiting = Places(in_all=100, each=8)
        self._lock = threading.Lock()

    @contextmanager
    def turn_of(self, desk_id: str) -> Iterator[None]:
        with self._waiting.taken_by(desk_id), self._lock:
            yield


@dataclass(frozen=True)
class RunningDesks:
    desk_store: DeskStore
    housekeeper: Housekeeper
    rooms: OpenRooms
    pages: Lane
    files: Lane  # a year's workbook takes seconds, and no page should wait behind it
    imports: Places = field(default_factory=lambda: Places(in_all=4, each=2))


def desks() -> RunningDesks:
    found: RunningDesks = current_app.extensions["desks"]
    return found


def own_desk() -> OpenDesk:
    caller, desk_store = http_caller(), desks().desk_store
    try:
        opened = desk_store.unlock(caller.token or "")
    except NoDeskError:
        desk_store.quotas.count_request(caller.address)
        raise
    desk_store.quotas.count_request(opened.id)
    desk_store.quotas.note_address(opened.id, caller.address)
    return desk_store.read(opened.id) if desks().housekeeper.delete_expired(opened) else opened


def edit(desk_id: str, change: Callable[[OpenDesk], Value]) -> Value:
    def use(opened: OpenDesk) -> Value:
        opened.desk.used_at = opened.now
        return change(opened)

    return desks().desk_store.edit(desk_id, use)


def sent(shape: type[Value]) -> Value:
    data = json_body(may_hold_list=True)
    return running().worker.run(lambda: read_fields(data, shape))


def ok(**fields: Any) -> Response:
    return respond({"ok": True, **fields})


def ok_in_pieces(name: str, rows: list[Any], **fields: Any) -> Response:
    """For a field too long to write at once, since the encoder holds up every room meanwhile."""

    def pieces() -> Iterator[bytes]:
        yield codec.encode({"ok": True, **fields, name: []}).removesuffix(b"]}")
        for position, row in enumerate(rows):
            pause()
            yield (b"," if position else b"") + codec.encode(row)
        yield b"]}"

    pause = desks().desk_store.pause
    return Response(pieces(), mimetype="application/json")
