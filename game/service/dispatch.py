"""From a command's name and data to its effects, whichever transport brought it."""

import json
import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from game.phrases import phrase
from game.refusals import RefusalError, excerpt, internal_error
from game.room import access, names, presence
from game.room.change import Change
from game.room.people import Seat
from game.service.capacity import Capacity
from game.service.codes import read_code
from game.service.commands.fields import LongBody, read_fields
from game.service.commands.sender import Caller, Sender
from game.service.commands.table import Command, find_command
from game.service.effects import Effects
from game.service.limits import Limits
from game.service.open_rooms import RoomsOfDesks
from game.service.rooms import Rooms, payload_log
from game.storage import format
from game.words.text import tidy

log = logging.getLogger(__name__)

Answer = TypeVar("Answer")
# All that the debug log shows of a command. A guess is left out: a vote may be the answer.
_LOGGED_FIELDS = frozenset(
    {"name", "role", "autoload", "level", "ready", "force", "progress", "failed", "letter"}
    | {"turn", "text", "client_id", "open", "on", "version"}
)


class Dispatcher:
    def __init__(self, rooms: Rooms, limits: Limits, capacity: Capacity) -> None:
        self.rooms, self.limits, self._capacity = rooms, limits, capacity

    def handle(self, caller: Caller, name: object, data: object) -> Effects:
        """Every command gets a reply, whatever goes wrong."""
        try:
            effects = self._run(caller, name, data)
            effects.reply = {"ok": True, **effects.reply}
            for desk_id, student_id, codes in effects.pin_resets:
                for code in codes:
                    RoomsOfDesks(self.rooms).sign_out(desk_id, code, student_id, spare_vouched=True)
        except RefusalError as refusal:
            self.keep_seat(caller)
            is_deleted = (
                refusal.error == "no_such_room" and caller.link and name not in ("join", "watch")
            )
            effects = Effects((caller.no_seat() if is_deleted else refusal).reply())
        except Exception:
            log.exception("A command failed")
            effects = Effects(internal_error().reply())
        if payload_log.isEnabledFor(logging.DEBUG):
            _log_command(caller, name, data, effects)
        return effects

    def ask(self, caller: Caller, question: Callable[[Change, Sender], Effects]) -> Effects:
        """Answer an HTTP request about the room that its URL names. It renews a seat's lease."""

        def answer(change: Change) -> Effects:
            seat = caller.seat_in(change.room)
            if seat:
                presence.renew_lease(change, seat)
            return question(change, Sender(caller, change.room, seat))

        code = read_code(caller.code or "") or ""
        try:
            self.limits.count_command(caller.identity)
            with self._guarded(caller, code):
                return self.rooms.change(code, answer, opens_room=False)
        except RefusalError:
            self.keep_seat(caller)
            raise

    def look(self, caller: Caller, reader: Callable[[Change], Answer]) -> Answer:
        """Read the room that a page's URL names."""
        code = read_code(caller.code or "") or ""
        with self._guarded(caller, code):
            return self.rooms.read(code, reader)

    def count_request(self, caller: Caller) -> None:
        """For a request that is about no room."""
        self.limits.count_command(caller.identity)
        self.limits.count_stranger(caller.address)

    def keep_seat(self, caller: Caller) -> None:
        """Even a refused HTTP request shows that its seat is still there."""

        def renew(change: Change) -> None:
            if seat := caller.seat_in(change.room):
                presence.renew_lease(change, seat)

        if caller.token and not caller.link:
            with suppress(RefusalError):  # the request itself has reported any such trouble
                self.rooms.change(read_code(caller.code or "") or "", renew, opens_room=False)

    def _run(self, caller: Caller, name: object, data: object) -> Effects:
        self.limits.count_command(caller.identity)
        command = find_command(name) if isinstance(name, str) else None
        if command and command.kind == "arrival":
            return (
                self._create(caller, command, data)
                if name == "create"
                else self._enter(caller, command, data)
            )
        if not command or caller.code is None:
            if caller.code is None or not caller.link:
                self.limits.count_stranger(caller.address)
            raise caller.no_seat() if command else _unknown(name)
        if caller.link:
            return self._apply(caller.code, caller, command, data)
        code = read_code(caller.code) or ""
        with self._guarded(caller, code):
            return self._apply(code, caller, command, data)

    def _create(self, caller: Caller, command: Command, data: object) -> Effects:
        self.limits.count_stranger(caller.address)
        sent = self._read(command, data)
        self.limits.count_new_room(caller.address)
        self._capacity.make_space()
        effects = self.rooms.create(
            lambda change: self._run_in(change, caller, command, sent),
            class_room=sent.role == "instructor",
        )
        self.limits.remember_room(caller.address, effects.entered or "")
        return effects

    def _enter(self, caller: Caller, command: Command, data: object) -> Effects:
        sent = data if isinstance(data, dict) else {}
        if "board" in sent and caller.code:  # one who is in the room need not say which it is
            data = sent = {"code": caller.code, **sent}
        typed = sent.get("code") if caller.link else caller.code
        if not isinstance(typed, str):
            self._read(command, data)  # names what is wrong with it
        code, token, key = read_code(str(typed)) or "", sent.get("token"), sent.get("key")
        bearer = replace(caller, token=_text(token), key=_text(key) or caller.key)
        with ExitStack() as guards:
            guards.enter_context(self._guarded(bearer, code))
            if sent.get("pin") is not None and token is None:
                name = names.loose(tidy(str(sent.get("name"))[:2000]))
                guards.enter_context(self.limits.trying_pin(f"{code} {name}"))
            return self._apply(code, caller, command, data)

    def _apply(self, code: str, caller: Caller, command: Command, data: object) -> Effects:
        """The fields are read outside the room's lock, but a missing seat is reported first."""
        try:
            sent = self._read(command, data)
        except RefusalError as refusal:
            if refusal.error == "invalid":
                self.rooms.read(code, lambda change: _identify(change, caller, command))
            raise
        return self.rooms.change(
            code,
            lambda change: self._run_in(change, caller, command, sent),
            opens_room=command.kind in ("arrival", "room"),
        )

    def _run_in(self, change: Change, caller: Caller, command: Command, sent: object) -> Effects:
        effects = _carry_out(change, caller, command, sent)
        if words := change.new_words.get("words"):
            size = len(format.encode(words))
            self.limits.count_list(caller.address, size, class_room=change.room.class_room)
        return effects

    def _read(self, command: Command, data: object) -> Any:
        shape = command.fields
        if shape is None:
            return data
        if isinstance(data, LongBody) or (isinstance(data, dict) and "words" in data):
            return self.rooms.facilities.offload(lambda: read_fields(data, shape))
        return read_fields(data, shape)

    @contextmanager
    def _guarded(self, caller: Caller, code: str) -> Iterator[None]:
        """The limits by address, which a room's token or its join link's key always passes."""
        try:
            self.limits.check_address(caller.address, code)
        except RefusalError:
            if not ((caller.token or caller.key) and self._has_pass(caller, code)):
                raise
        with self.limits.counting_misses(caller.address, code, bears_token=bool(caller.token)):
            yield

    def _has_pass(self, caller: Caller, code: str) -> bool:
        def passes(change: Change) -> bool:
            room, key = change.room, (caller.key or "").encode(errors="replace")
            has_token = caller.token is not None and access.opens_door(room, caller.token)
            return has_token or secrets.compare_digest(key, room.join_key.encode())

        try:
            return self.rooms.read(code, passes)
        except RefusalError:
            return False


def _identify(change: Change, caller: Caller, command: Command) -> Sender:
    room = change.room
    if command.kind == "arrival":
        return Sender(caller, room, None)
    watcher = room.watchers.get(caller.link or "") if command.kind == "query" else None
    if viewer := watcher or caller.seat_in(room):
        return Sender(caller, room, viewer)
    raise caller.no_seat()


def _carry_out(change: Change, caller: Caller, command: Command, sent: object) -> Effects:
    sender = _identify(change, caller, command)
    seat = sender.viewer
    if isinstance(seat, Seat):
        if not caller.link:
            presence.renew_lease(change, seat)
        if command.kind != "query":
            presence.hear_from(change, seat, keeps_room=command.kind != "signal")
    effects = command.run(change, sender, sent) or Effects()
    effects.viewer = effects.viewer or (None if effects.has_left else seat)
    if not caller.link and effects.shows == "nothing":
        effects.shows = "state"
    effects.is_answer = command.kind == "query"
    return effects


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def _unknown(name: object) -> RefusalError:
    if isinstance(name, str):
        why = phrase("There is no command called {name}.", name=excerpt(name))
        return RefusalError("unknown_command", why)
    return RefusalError("unknown_command", phrase("There is no command like that."))


def _log_command(caller: Caller, name: object, data: object, effects: Effects) -> None:
    known, reply = isinstance(name, str) and find_command(name), effects.reply
    shown = {
        key: value if key in _LOGGED_FIELDS or name == "settings" else "…"
        for key, value in (data.items() if reply["ok"] and isinstance(data, dict) else ())
    }
    code = effects.entered or read_code(caller.code or "") or "------"
    fields = json.dumps(shown, default=str)[:500]
    outcome = reply.get("error", "ok")
    payload_log.debug("%s command %s %s -> %s", code, name if known else "?", fields, outcome)
