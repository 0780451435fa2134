"""The one path of a change: load, apply, save, re-arm the timer, publish."""

import logging
import secrets
import threading
from collections.abc import Callable
from random import Random

from msgspec import json

from game.refusals import RefusalError
from game.room import presence, recovery, settings, timeline, view
from game.room.model import Room
from game.room.step import Library, Step
from game.service.alarms import Alarms
from game.service.change import Audience, Change
from game.service.codes import new_code
from game.service.glance import Glance
from game.service.tasks import Tasks
from game.storage import format
from game.storage.store import Record, StorageError, Store, Write
from game.words.entries import Entry

log = logging.getLogger(__name__)
payload_log = logging.getLogger("game.payloads")

Action = Callable[[Change], None]
Event = tuple[str, object]

LARGEST_SMALL_ROOM = 12
# A deadline missed by more than this means that the server was stopped or asleep.
OVERSLEPT_SECONDS = 2
RETRY_SECONDS = 0.5
_LOCKS = 256


class Rooms:
    def __init__(
        self,
        store: Store,
        library: Library,
        audience: Audience,
        tasks: Tasks,
        *,
        clock: Callable[[], float],
        seed: int | None,
        max_rooms: int,
    ) -> None:
        self.store, self.library, self.audience, self.clock = store, library, audience, clock
        self.node = secrets.token_hex(4)  # names this process in the links of its sockets
        self.alarms = Alarms(tasks, clock, self.wake)
        self.unreleased: set[tuple[str, str]] = set()
        self.broken: set[str] = set()  # rooms that it is no use hurrying to wake
        self._seed, self._max_rooms = seed, max_rooms
        self._rng = Random()
        self._glances: dict[str, Glance] = {}
        self._failed_at = 0.0
        # Compare-and-set keeps changes correct. These only spare a busy room endless retries.
        self._locks = [threading.Lock() for _ in range(_LOCKS)]

    def create(self, action: Action, *, class_room: bool) -> Change:
        def attempt() -> tuple[Change, list[Event]] | None:
            if self.store.count() >= self._max_rooms:
                raise RefusalError("unavailable", "This server is full. Try again later.")
            now = self.clock()
            defaults = settings.defaults(self.library, class_room=class_room)
            room = Room(new_code(), class_room, defaults, active_at=now, waiting_since=now)
            return self._apply(room, Record(0, now, b""), action)

        return self._commit(attempt, threading.Lock())

    def change(self, code: str, action: Action) -> Change:
        """Apply `action` to a room. If another process gets in first, it is run again."""
        lock = self._locks[hash(code) % _LOCKS]
        return self._commit(lambda: self._apply(*self._load(code), action), lock)

    def read(self, code: str) -> Change:
        """The room as it stands, in a change that is never stored."""
        try:
            room, _ = self._load(code)
        except StorageError as error:
            raise self._unavailable(error) from error
        return Change(room, self._step(room))

    def is_in_step(self, code: str, link: str, version: int) -> bool:
        """True if it is known, without asking the store, that this socket has missed nothing."""
        glance = self._glances.get(code)
        return glance is not None and version in glance.versions and link in glance.links

    def wake(self, code: str) -> None:
        """Let a room act on the time."""
        try:
            self.change(code, _act_on_time)
        except RefusalError as refusal:
            if refusal.error == "no_such_room":
                self._forget(code)
            else:
                self.alarms.set(code, self.clock() + RETRY_SECONDS)
        except Exception:
            log.exception("Room %s could not be woken", code)
            self.broken.add(code)
            self.alarms.set(code, self.clock() + 60)

    def release(self, code: str, link: str) -> None:
        """A socket has gone. That will not be said twice, so on failure it is kept for later."""
        self.unreleased.discard((code, link))
        try:
            self.change(
                code, lambda c: c.payloads.extend(presence.disconnect(c.room, link, c.step.now))
            )
        except RefusalError as refusal:
            if refusal.error == "unavailable":
                self.unreleased.add((code, link))

    def _commit(
        self, attempt: Callable[[], tuple[Change, list[Event]] | None], lock: threading.Lock
    ) -> Change:
        try:
            with lock:
                while not (saved := attempt()):
                    pass
        except StorageError as error:
            raise self._unavailable(error) from error
        self.broken.discard(saved[0].room.code)
        # Outside the lock: a send can find a dead socket, and so start another change.
        self._publish(*saved)
        return saved[0]

    def _load(self, code: str) -> tuple[Room, Record]:
        if record := self.store.load(code):
            try:
                return format.decode_room(record.data), record
            except format.DamagedRoomError as error:
                if code not in self.broken:
                    log.error("Room %s is damaged and cannot be opened: %s", code, error)
                self.broken.add(code)
        raise RefusalError("no_such_room", "There is no room with that code.")

    def _apply(self, room: Room, old: Record, action: Action) -> tuple[Change, list[Event]] | None:
        change = Change(room, self._step(room))
        now, pulse_before = change.step.now, view.pulse(room)
        if self._was_interrupted(room, old, now):
            recovery.restart_clocks(room, now)
        action(change)
        if change.deleted:
            if not self.store.delete(room.code, old.revision):
                return None
            self._forget(room.code)
            return change, []
        change.payloads += timeline.settle(room, change.step)
        if change.payloads or view.pulse(room) != pulse_before:
            economise = len(room.players) > LARGEST_SMALL_ROOM
            room.journal.record(change.payloads, now, economise=economise)
        events = _take_events(room, change.step)
        new = Record(old.revision + 1, max(timeline.next_deadline(room), now), format.encode(room))
        seen, writes = {room.code: old.revision}, {room.code: Write(new.data, new.due)}
        if change.words is not None:
            key = f"{room.code}/words"
            seen[key] = words.revision if (words := self.store.load(key)) else 0
            writes[key] = Write(format.encode(change.words))
        if (new.data != old.data or change.words) and not self.store.save(seen, writes):
            return None
        self.alarms.set(room.code, new.due)
        if not self.store.shared:  # or another process could change the room unseen
            self._glances[room.code] = Glance.at(room)
        return change, events

    def _forget(self, code: str) -> None:
        self.alarms.cancel(code)
        self._glances.pop(code, None)

    def _was_interrupted(self, room: Room, record: Record, now: float) -> bool:
        """Whether the last deadline passed while nobody could play, or the clock was set back."""
        missed = now > record.due + OVERSLEPT_SECONDS or record.due <= self._failed_at <= now
        return missed or now < recovery.latest_moment(room) - OVERSLEPT_SECONDS

    def _step(self, room: Room) -> Step:
        # With a seed, a room's luck depends on nothing but how far its own play has got.
        rng = self._rng if self._seed is None else Random(f"{self._seed}/{room.turns_made}")

        def custom_words() -> list[Entry]:
            record = self.store.load(f"{room.code}/words")
            return format.decode_words(record.data if record else b"")

        return Step(self.clock(), rng, self.library, custom_words)

    def _publish(self, change: Change, events: list[Event]) -> None:
        code = change.room.code
        if payload_log.isEnabledFor(logging.DEBUG):
            for payload in change.payloads:
                payload_log.debug("%s payload %s", code, json.encode(payload).decode())
        for link, reason in change.dismissed.items():
            self.audience.dismiss(link, code, reason)
        if change.admitted:
            self.audience.admit(change.admitted, code)
        for event, data in events:
            self.audience.send(code, event, data)

    def _unavailable(self, error: StorageError) -> RefusalError:
        if self.clock() > self._failed_at + 10:  # once for each outage, not for each command
            log.error("Storage has failed: %s", error)
        self._failed_at = self.clock()
        return RefusalError("unavailable", "The server cannot save just now. Try again shortly.")


def _act_on_time(change: Change) -> None:
    if change.step.now >= timeline.expiry(change.room):
        change.delete_room()
    else:
        change.payloads += timeline.wake(change.room, change.step)


def _take_events(room: Room, step: Step) -> list[Event]:
    payloads = room.journal.take_update(step.now)
    if payloads is not None:
        return [("update", {"state": view.state(room, step), "payloads": payloads})]
    return [("pulse", view.pulse(room))] if room.journal.take_pulse(step.now) else []
