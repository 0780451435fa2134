"""From a command's name and data to its reply, whichever transport brought it."""

import json
import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from game.refusals import RefusalError, excerpt
from game.room import pauses, presence, tokens, view
from game.service.change import Change
from game.service.codes import read_code
from game.service.rooms import Rooms, payload_log
from game.web import entry
from game.web.call import Call, Caller
from game.web.commands import COMMANDS, Command
from game.web.fields import read_fields
from game.web.limits import Limits
from game.web.worker import Worker

log = logging.getLogger(__name__)

Reply = dict[str, Any]
# All that the debug log shows of a command. A guess is left out: a vote may be the answer.
_LOGGED_FIELDS = frozenset(
    {"name", "role", "autoload", "level", "ready", "force", "progress", "failed", "letter"}
    | {"turn", "text", "client_id", "open", "on", "version"}
)


class Dispatcher:
    def __init__(self, rooms: Rooms, limits: Limits, worker: Worker) -> None:
        self.rooms, self.limits, self.worker = rooms, limits, worker

    def handle(self, caller: Caller, name: object, data: object) -> Reply:
        """Every command gets a reply, whatever goes wrong."""
        try:
            reply = self._run(caller, name, data)
        except RefusalError as refusal:
            reply = refusal.reply()
        except Exception:
            log.exception("A command failed")
            reply = internal_error().reply()
        if payload_log.isEnabledFor(logging.DEBUG):
            _log_command(caller, name, data, reply)
        return reply

    def look(self, caller: Caller) -> Change:
        """Read the room that a URL names."""
        code = read_code(caller.code or "") or ""
        with self._trying_code(caller, code, caller.token):
            return self.rooms.read(code)

    def admit(self, caller: Caller) -> None:
        """Count a request against the rate limit. Even a refused one keeps its seat here."""
        try:
            self.limits.count_command(caller.identity)
        finally:
            if caller.token:
                self._renew_lease(caller)

    def _run(self, caller: Caller, name: object, data: object) -> Reply:
        self.admit(caller)
        if not isinstance(name, str) or name not in COMMANDS:
            shown = f"called {excerpt(name)}" if isinstance(name, str) else "like that"
            raise RefusalError("unknown_command", f"There is no command {shown}.")
        command = COMMANDS[name]
        if name == "create":
            return self._create(caller, command, data)
        code, token = _destination(caller, command, data)
        if name == "sync" and self._is_in_step(caller, code, data):
            return {"ok": True}
        sent = self._read_when_asked(command, data)
        in_room = caller.link and command.kind != "entry"
        with nullcontext() if in_room else self._trying_code(caller, code, token):
            change = self.rooms.change(code, lambda change: _apply(change, caller, command, sent))
        return _reply(change, caller, command)

    def _create(self, caller: Caller, command: Command, data: object) -> Reply:
        sent = self._read_when_asked(command, data)
        change = self.rooms.create(
            lambda change: _apply(change, caller, command, sent),
            class_room=sent().role == "instructor",
        )
        self.limits.remember_room(caller.address, change.room.code)
        return _reply(change, caller, command)

    def _is_in_step(self, caller: Caller, code: str, data: object) -> bool:
        version = data.get("version") if isinstance(data, dict) else None
        if not caller.link or type(version) is not int:
            return False
        return self.rooms.is_in_step(code, caller.link, version)

    def _read_when_asked(self, command: Command, data: object) -> Callable[[], Any]:
        """Read the fields now, outside the room's lock; a missing seat is still reported first."""
        try:
            if isinstance(data, dict) and "words" in data:
                sent = self.worker.run(lambda: read_fields(data, command.fields))
            else:
                sent = read_fields(data, command.fields)
        except RefusalError as refusal:
            return _raiser(refusal)
        return lambda: sent

    def _renew_lease(self, caller: Caller) -> None:
        def renew(change: Change) -> None:
            if seat := caller.seat_in(change.room):
                change.payloads += presence.renew_lease(seat, change.step.now)

        try:
            self.rooms.change(read_code(caller.code or "") or "", renew)
        except RefusalError:
            return  # the request itself will meet the same trouble, and report it

    def _trying_code(
        self, caller: Caller, code: str, token: object
    ) -> AbstractContextManager[None]:
        def has_token() -> bool:
            try:
                return isinstance(token, str) and tokens.opens_door(
                    self.rooms.read(code).room, token
                )
            except RefusalError:
                return False

        return self.limits.trying_code(caller.address, code, has_token)


def internal_error() -> RefusalError:
    return RefusalError("internal", "Something went wrong on the server.")


def _destination(caller: Caller, command: Command, data: object) -> tuple[str, object]:
    """The code of the room that a command is for, and the token that it bears."""
    if command.kind != "entry":
        if caller.code is None:
            raise caller.no_seat()
        return read_code(caller.code) or "", caller.token
    sent = data if isinstance(data, dict) else {}
    code = sent.get("code") if caller.link else caller.code
    if not isinstance(code, str):
        read_fields(data, command.fields)  # names what is wrong with it
    return read_code(str(code)) or "", sent.get("token")


def _apply(change: Change, caller: Caller, command: Command, sent: Callable[[], Any]) -> None:
    seat = None if command.kind == "entry" else caller.seat_in(change.room)
    may_ask = command.kind == "query" and caller.link in change.room.watchers
    if command.kind != "entry" and not seat and not may_ask:
        raise caller.no_seat()
    call = Call(change, caller, seat)
    if seat and command.kind == "action":
        entry.note_activity(call, seat)
    elif seat:
        pauses.hear_from(change.room, seat)
    change.payloads += command.run(call, sent())


def _reply(change: Change, caller: Caller, command: Command) -> Reply:
    room, reply = change.room, {"ok": True, **change.reply}
    if change.reply_with_state or command.kind == "entry" or not caller.link:
        seat = room.seats.get(str(reply.get("client_id"))) if command.kind == "entry" else None
        reply["state"] = view.state(room, change.step)
        reply.setdefault("vote", view.own_vote(room, seat or caller.seat_in(room)))
    if command.kind == "entry":
        reply["payloads"] = room.journal.history()
    return reply


def _raiser(refusal: RefusalError) -> Callable[[], Any]:
    error, message = refusal.error, refusal.message  # not the traceback, which holds the data

    def refuse() -> None:
        raise RefusalError(error, message)

    return refuse


def _log_command(caller: Caller, name: object, data: object, reply: Reply) -> None:
    known = isinstance(name, str) and name in COMMANDS
    shown = {
        key: value if key in _LOGGED_FIELDS or name == "settings" else "…"
        for key, value in (data.items() if reply["ok"] and isinstance(data, dict) else ())
    }
    code = reply.get("code") or read_code(caller.code or "") or "------"
    outcome = reply.get("error", "ok")
    fields = json.dumps(shown, default=str)[:500]
    payload_log.debug("%s command %s %s -> %s", code, name if known else "?", fields, outcome)
