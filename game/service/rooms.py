"""The one path of a change: open, apply, settle, save, re-arm the timer, publish."""

import logging
import secrets
from collections.abc import Callable
from random import Random
from typing import TypeVar

from msgspec import Raw, json

from game.board.view import own_vote
from game.phrases import phrase
from game.refusals import RefusalError
from game.room import presence, recovery, reporting, settings, timeline, updates, view
from game.room.change import Change, Facilities
from game.room.mode import running
from game.room.model import Room
from game.room.people import Seat
from game.rules.setting import Settings
from game.service.alarms import Alarms, Tasks
from game.service.codes import new_code
from game.service.effects import Audience, Effects
from game.service.records import RoomRecords, StaleReadError, board_id_in
from game.storage.format import DamagedRoomError
from game.storage.store import StorageError, Store, owner_of

log = logging.getLogger(__name__)
payload_log = logging.getLogger("game.payloads")

Action = Callable[[Change], Effects | None]
Done = tuple[Effects, list[updates.Event]]
Answer = TypeVar("Answer")

# A deadline missed by more than this means that the server was stopped or asleep.
OVERSLEPT_SECONDS = 2
RETRY_SECONDS = 0.5


class Rooms:
    def __init__(
        self,
        store: Store,
        facilities: Facilities,
        audience: Audience,
        tasks: Tasks,
        clock: Callable[[], float],
    ) -> None:
        self.store, self.facilities, self.audience, self.clock = store, facilities, audience, clock
        self.node = secrets.token_hex(4)  # names this process in the links of its sockets
        self.alarms = Alarms(tasks, clock, self.wake)
        self.unreleased: set[tuple[str, str]] = set()
        self.broken: set[str] = set()  # rooms that it is no use hurrying to wake
        self.is_starting = True  # no socket of a stored room can be alive
        self._rng = Random()
        self._records: dict[str, RoomRecords] = {}
        self._failed_at = 0.0

    def create(self, action: Action, *, class_room: bool) -> Effects:
        def attempt(records: RoomRecords) -> Done | None:
            now, defaults = self.clock(), self.defaults(class_room=class_room)
            room = Room(records.code, class_room, defaults, now, now, secrets.token_urlsafe(6))
            records.begin_new(room)
            change = self._change_to(room, records)
            change.room_is_open = True
            return self._apply(change, records, action) or (Effects(), [])

        while not (effects := self._run(new_code(), attempt)).entered:
            pass  # that code was taken
        return effects

    def change(self, code: str, action: Action, *, opens_room: bool = True) -> Effects:
        """Apply `action` to a room. If another process gets in first, it is run again."""

        def attempt(records: RoomRecords) -> Done | None:
            change = self._open(records)
            change.room_is_open = opens_room
            return self._apply(change, records, action)

        return self._run(code, attempt)

    def read(self, code: str, reader: Callable[[Change], Answer]) -> Answer:
        """Ask something of a room as it stands. The reader must change nothing."""

        def attempt(records: RoomRecords) -> Done:
            return Effects({"answer": reader(self._open(records))}), []

        answer: Answer = self._run(code, attempt).reply["answer"]
        return answer

    def wake(self, key: str) -> None:
        """Let a room, or one of its boards, act on the time."""
        code, board_id = owner_of(key), board_id_in(key)
        self.alarms.clear(key)
        try:
            if board_id:
                self.change(code, lambda c: self._wake_board(c, board_id), opens_room=False)
            else:
                self.change(code, _wake_room)
        except RefusalError as refusal:
            if refusal.error != "no_such_room":
                self.alarms.set(code, {key: self.clock() + RETRY_SECONDS})
        except Exception:
            log.exception("Room %s could not be woken", code)
            self.broken.add(code)
            self.alarms.set(code, {key: self.clock() + 60})

    def release(self, code: str, link: str) -> None:
        """A socket has gone. That will not be said twice, so on failure it is kept for later."""
        self.unreleased.discard((code, link))
        try:
            self.change(code, lambda change: presence.disconnect(change, link))
        except RefusalError as refusal:
            if refusal.error == "unavailable":
                self.unreleased.add((code, link))

    def defaults(self, *, class_room: bool = False) -> Settings:
        return settings.defaults(self.facilities.words, class_room=class_room)

    def forget_idle(self) -> None:
        """Free the memory of rooms that have not been used since this was last called."""
        for records in list(self._records.values()):
            if not records.was_used and not records.users:
                del self._records[records.code]
            records.was_used = False

    def _run(self, code: str, attempt: Callable[[RoomRecords], Done | None]) -> Effects:
        records = self._records.get(code)
        records = records or self._records.setdefault(code, RoomRecords(self.store, code))
        records.users, records.was_used = records.users + 1, True
        try:
            with records.lock:
                while not (done := self._try(attempt, records)):
                    records.forget()
        finally:
            records.users -= 1
            if records.is_empty and not records.users:
                self._records.pop(code, None)
        # Outside the lock: a send can find a dead socket, and so start another change.
        self._publish(code, *done)
        return done[0]

    def _try(
        self, attempt: Callable[[RoomRecords], Done | None], records: RoomRecords
    ) -> Done | None:
        try:
            return attempt(records)
        except StaleReadError:
            return None
        except StorageError as error:
            records.forget()  # a write that was not confirmed may yet have happened
            raise self.unavailable(error) from error
        except DamagedRoomError as error:
            if records.code not in self.broken:
                log.error("Room %s is damaged and cannot be opened: %s", records.code, error)
            self.broken.add(records.code)
            raise self._gone(records) from None

    def _open(self, records: RoomRecords) -> Change:
        if room := records.begin(self.defaults):
            return self._change_to(room, records)
        raise self._gone(records)

    def _change_to(self, room: Room, records: RoomRecords) -> Change:
        return Change(room, records, self.facilities, self.clock(), self._rng)

    def _apply(self, change: Change, records: RoomRecords, action: Action) -> Done | None:
        try:
            if change.room.match and (change.room_is_open or _has_one_board(change.room)):
                change.boards()
            self._recover_if_interrupted(change, records)
            effects = action(change) or Effects()
            if effects.deletes_room:
                return self._delete(change, records, effects)
            if effects.is_answer and not change.room_is_open:
                _complete_reply(change, effects)
                return effects, []
            timeline.settle(change)
            events = updates.publish(change)
            deadlines = records.save(change)
        except RefusalError:
            records.roll_back(change)
            raise
        except BaseException:
            records.forget()
            raise
        if deadlines is None:
            return None
        self.alarms.set(records.code, deadlines)
        self.broken.discard(records.code)
        if change.has_erased:
            self.store.scrub()
        _log_payloads(change)
        _complete_reply(change, effects)
        return effects, events

    def _delete(self, change: Change, records: RoomRecords, effects: Effects) -> Done | None:
        if mode := running(change.room):
            mode.abandon(change)
        reporting.deliver(change)
        if not records.delete():
            return None
        for link in change.room.viewers:
            effects.dismissed.setdefault(link, "deleted")
        _complete_reply(change, effects)
        self._gone(records)
        return effects, []

    def _wake_board(self, change: Change, board_id: str) -> None:
        if change.room.match and board_id in change.room.match.boards:
            board = change.board(board_id)
            self._recover_if_interrupted(change, self._records[change.room.code])
            timeline.wake_board(change, board)

    def _recover_if_interrupted(self, change: Change, records: RoomRecords) -> None:
        """If a deadline passed while nobody could play, or the clock was set back."""
        now, due = change.now, records.earliest_due()
        missed = now > due + OVERSLEPT_SECONDS or due <= self._failed_at <= now
        if not change.has_recovered and (
            missed or now < recovery.latest_moment(change) - OVERSLEPT_SECONDS
        ):
            recovery.restart_clocks(change, sockets_survived=not self.is_starting)

    def _gone(self, records: RoomRecords) -> RefusalError:
        records.forget()
        self.alarms.cancel(records.code)
        return RefusalError("no_such_room", phrase("There is no room with that code."))

    def _publish(self, code: str, effects: Effects, events: list[updates.Event]) -> None:
        for link, reason in effects.dismissed.items():
            self.audience.dismiss(link, code, reason)
        if effects.subscribed:
            self.audience.subscribe(effects.subscribed, code)
        for event in events:
            self.audience.send(event.to, event.name, event.data)

    def unavailable(self, error: StorageError) -> RefusalError:
        if self.clock() > self._failed_at + 10:  # once for each outage, not for each command
            log.error("Storage has failed: %s", error)
        self._failed_at = self.clock()
        why = phrase("The server cannot save just now. Try again shortly.")
        return RefusalError("unavailable", why)


def _has_one_board(room: Room) -> bool:
    return room.match is not None and len(room.match.boards) == 1


def _wake_room(change: Change) -> Effects | None:
    if change.now >= timeline.expiry(change):
        return Effects(deletes_room=True)
    timeline.wake_room(change)
    return None


def _complete_reply(change: Change, effects: Effects) -> None:
    """Add what the sender asked to be shown, as it is now that the change has settled."""
    reply, viewer = effects.reply, effects.viewer
    if effects.shows != "nothing":
        reply["state"] = Raw(json.encode(view.state(change, viewer, exact=not change.news)))
    if effects.shows != "nothing" and effects.since is None:
        board = change.own_board(viewer) if isinstance(viewer, Seat) else None
        reply.setdefault("vote", board and isinstance(viewer, Seat) and own_vote(board, viewer.id))
    if effects.shows == "history":
        reply["payloads"] = updates.history(change, viewer)
    if effects.since is not None:
        reply |= updates.since(change, viewer, effects.since)


def _log_payloads(change: Change) -> None:
    if payload_log.isEnabledFor(logging.DEBUG):
        for payload in updates.news(change):
            payload_log.debug("%s payload %s", change.room.code, json.encode(payload).decode())
